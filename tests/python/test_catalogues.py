"""A compiled gettext catalogue is compared by its messages."""

import gettext
import io

import folded
import inside
import pytest
import whl

MO, PO = "demo/locale/de/demo.mo", "demo/locale/de/demo.po"
HEADER = {"": "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"}
OLD = {**HEADER, "open": "öffnen", "menu\4file\0files": "Datei\0Dateien", "same": 'a\n"b"'}
NEW = {**OLD, "menu\4file\0files": "Datei\0Akten"}


def changed(wheels, *options):
    rows = folded.sections(whl.text("diff", *wheels, *options)).get(MO, [])
    return [o + text for o, _, _, text in rows if o != " " and " sha256 " not in text]


@pytest.mark.parametrize("order", "<>")
def test_a_changed_message_shows_alone(upgrade, order):
    sides = inside.catalogue(OLD), inside.catalogue(NEW, order)
    old, new = (gettext.GNUTranslations(io.BytesIO(side)) for side in sides)
    assert changed(upgrade(*({MO: side} for side in sides))) == [
        f'{sign}msgstr[1] "{side.npgettext("menu", "file", "files", 2)}"'
        for sign, side in (("-", old), ("+", new))
    ]


def test_beside_its_changed_source_it_stays_a_row(upgrade):
    old, new = {MO: inside.catalogue(OLD), PO: "1\n"}, {MO: inside.catalogue(NEW), PO: "2\n"}
    assert changed(upgrade(old, {**new, PO: old[PO]}))
    wheels = upgrade(old, new)
    assert not changed(wheels) and MO in whl.text("diff", *wheels)
    assert changed(wheels, "--", "*.mo")


def test_a_damaged_catalogue_is_only_binary(upgrade):
    damaged = inside.catalogue(NEW)[:-1]
    with pytest.raises(OSError, match="corrupt"):
        gettext.GNUTranslations(io.BytesIO(damaged))
    assert not changed(upgrade({MO: inside.catalogue(OLD)}, {MO: damaged}))
