import json
from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.base.patches import Edit, apply, between

KEYS = st.sampled_from("abcd")
VALUES = st.recursive(
    st.sampled_from([0, 1, True, None, "a"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(VALUES, VALUES, st.booleans())
def test_a_stored_patch_gives_the_other_document_with_its_keys_in_order(old, new, whole_lists):
    old, new = {"top": deepcopy(old)}, {"top": new}
    apply(old, json.loads(json.dumps(between(old, new, whole_lists=whole_lists))))
    assert json.dumps(old) == json.dumps(new)


def test_a_patch_holds_only_what_differs():
    rows = [{"name": name, "amount": 1} for name in "abc"]
    fewer = [rows[0] | {"amount": 2}, rows[2]]
    assert between({"rows": fewer}, {"rows": rows}) == (
        Edit("insert", ("rows", 1), rows[1]),
        Edit("set", ("rows", 0, "amount"), 1),
    )
    assert between({"orgs": {"b": rows}}, {"orgs": {"a": 1, "b": rows}}) == (
        Edit("set", ("orgs", "a"), 1),
        Edit("order", ("orgs",), ["a", "b"]),
    )
