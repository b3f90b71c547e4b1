"""Files that hold other things: archives of every kind, catalogues and certificates."""

import base64
import bz2
import gzip
import io
import lzma
import struct
import tarfile
import zipfile


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def zip_of(members, prefix=b""):
    with zipfile.ZipFile(data := io.BytesIO(prefix), "a", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tar_of(members, form=tarfile.PAX_FORMAT):
    """A member is its content, or the fields of its header."""
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w", format=form) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            fields = content if isinstance(content, dict) else {"data": content}
            content = as_bytes(fields.get("data", b""))
            for field, value in {**fields, "size": len(content)}.items():
                if field != "data":
                    setattr(info, field, value)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


STREAMS = {
    "gz": lambda data: gzip.compress(data, mtime=0),
    "bz2": bz2.compress,
    "xz": lzma.compress,
}

# By suffix: how to pack a dictionary of members.
ARCHIVES = {
    "zip": zip_of,
    "pyz": lambda members: zip_of(members, b"#!/usr/bin/env python3\n"),
    "tar": tar_of,
    **{f"tar.{name}": lambda m, pack=pack: pack(tar_of(m)) for name, pack in STREAMS.items()},
}


def catalogue(messages, order="<"):
    """A .mo file of `messages`, whose keys and values are as that format spells them."""
    texts = [text.encode() for text in (*messages, *messages.values())]
    offset, table = 28 + 8 * len(texts), b""
    for text in texts:
        table += struct.pack(f"{order}II", len(text), offset)
        offset += len(text) + 1
    head = struct.pack(f"{order}7I", 0x950412DE, 0, len(messages), 28, 28 + 4 * len(texts), 0, 0)
    return head + table + b"".join(text + b"\0" for text in texts)


def der(tag, *parts):
    body = b"".join(parts)
    size = bytes([len(body)]) if len(body) < 128 else b"\x82" + len(body).to_bytes(2, "big")
    return bytes([tag]) + size + body


def certificate(name, key=1):
    """The bytes of a certificate's outline, with nothing that could be verified."""
    subject = der(0x30, der(0x31, der(0x30, der(6, b"\x55\4\3"), der(12, name.encode()))))
    before = der(0xA0, der(2, b"\2")), der(2, b"\1"), der(0x30), der(0x30), der(0x30)
    return der(0x30, der(0x30, *before, subject, der(3, bytes([key]) * 200)))


def pem(data, label=None):
    body = base64.encodebytes(data).decode()
    comment = f'# Label: "{label}"\n' if label else ""
    return f"{comment}-----BEGIN CERTIFICATE-----\n{body}-----END CERTIFICATE-----\n"
