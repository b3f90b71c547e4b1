"""Running the text parsers by themselves."""

import whl


def parse(parser, inputs):
    """For each input, the texts that the parser gives."""
    lines = "".join(text.encode().hex() + "\n" for text in inputs)
    output = whl.tool("parse_text", parser, input=lines.encode()).splitlines()
    assert len(output) == len(inputs)
    return [[bytes.fromhex(word).decode() for word in line.split(" ")[:-1]] for line in output]
