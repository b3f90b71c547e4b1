"""The certificates that come into a bundle or leave it are known by their bytes."""

import hashlib

import pytest
import whl
from inside import certificate, pem

PATH = "demo/cacert.pem"
A, B, C = (certificate(name) for name in ("Root A", "Root B", "Root C"))


@pytest.fixture
def roots(upgrade):
    def find(old, new, path=PATH):
        wheel = whl.diff(*upgrade({path: old}, {path: new}))
        return [(f["subject"], f["old"], f["new"]) for f in whl.findings(wheel, "trust-roots")]

    return find


def digest(data):
    return hashlib.sha256(data).hexdigest()


def test_who_came_and_went(roots):
    assert roots(pem(A) + pem(B, "Label B"), pem(C) + pem(A)) == [
        ("Root C", None, digest(C)),
        ("Label B", digest(B), None),
    ]


def test_another_key_under_the_same_label(roots):
    other = certificate("Root A", key=2)
    assert roots(pem(A, "A"), pem(other, "A")) == [
        ("A", None, digest(other)),
        ("A", digest(A), None),
    ]


def test_order_labels_repeats_and_layout_do_not_count(roots):
    new = (pem(B, "New name") + pem(A) + pem(A)).replace("\n", " \r\n").replace("AQEB", "AQ\nEB")
    assert roots(pem(A) + pem(B), "\ufeff" + new) == []


def test_a_whole_bundle_is_one_finding_and_tests_have_none(roots):
    assert roots(None, pem(A) + pem(B)) == [(PATH, None, None)]
    assert roots(pem(A), pem(B), "demo/tests/server.pem") == []
