"""Every Python test starts in an empty folder, cut off from the user's git settings."""

import os

import folded
import mkwheel
import pytest
import whl


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith("GIT_") or name in ("PAGER", "LESS", "NO_COLOR", "XDG_CONFIG_HOME"):
            monkeypatch.delenv(name)
    for folder in "home", "tmp", "work":
        (tmp_path / folder).mkdir()
    settings = {
        "HOME": tmp_path / "home",
        "TMPDIR": tmp_path / "tmp",
        "PATH": f"{whl.BUILD}{os.pathsep}{os.environ['PATH']}",
        "TERM": "xterm",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_CEILING_DIRECTORIES": tmp_path,
    }
    for role in "AUTHOR", "COMMITTER":
        settings[f"GIT_{role}_NAME"] = "Test"
        settings[f"GIT_{role}_EMAIL"] = "test@example.invalid"
        settings[f"GIT_{role}_DATE"] = "2024-01-01T00:00:00Z"
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def upgrade():
    """upgrade(old_members, new_members) builds demo 1.0 and 1.1 and gives their paths.

    Keywords named old_* and new_* go to mkwheel.build for that side.
    """

    def build(old, new, **options):
        return [
            mkwheel.build(
                f"demo-{version}-py3-none-any.whl",
                members,
                **{k.removeprefix(side): v for k, v in options.items() if k.startswith(side)},
            )
            for side, version, members in (("old_", "1.0", old), ("new_", "1.1", new))
        ]

    return build


def reader(read):
    """A fixture that takes {path: (old text, new text)}, and gives what `read` makes of that."""

    @pytest.fixture
    def fixture(upgrade):
        def run(members, *arguments):
            sides = ({path: texts[i] for path, texts in members.items()} for i in (0, 1))
            return read(*upgrade(*sides), *arguments)

        return run

    return fixture


fold, focus = reader(folded.fold), reader(folded.focus)
