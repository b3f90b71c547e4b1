import odd_wheels


def seeds():
    base = odd_wheels.wheel()
    for _, _, data in odd_wheels.cases():
        if len(data) < 8000:
            yield base + b"<NEW WHEEL>" + data
