"""Short forms for the tests of findings."""

import whl


def messages(wheel, *ids):
    return [finding["message"] for finding in whl.findings(wheel, *ids)]


def summary(wheel, *ids):
    """Each finding as "id: message"; of all ids if none is given."""
    found = whl.findings(wheel, *ids) if ids else wheel["findings"]
    return [f"{finding['id']}: {finding['message']}" for finding in found]
