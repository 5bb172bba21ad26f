from hypothesis import example, given
from hypothesis import strategies as st

from elvis.dialogue.templates import Templates
from elvis.errors import ElvisError

PIECES = [
    "{{", "}}", "{% if n %}", "{% endif %}", "{% include 'it' %}", "{% for x in n %}", " n ", "|",
    "{% endfor %}", "|counted", "|listed", "[9]", "/0", "(", "'", "{#", "{{ '{1}'.format() }}",
]  # fmt: skip


def render(source, **values):
    templates = Templates(values, [])
    templates.add("it", source, "file: key")
    templates.compile()
    return [sentence.text for sentence in templates.render("it", object(), values)]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
@example("{{ n/0 }}")
def test_any_template_is_said_or_named_as_faulty(source):
    try:
        render(source, n=1)
    except ElvisError as error:
        assert str(error).startswith("file: key: ")  # noqa: PT017 (only some inputs are faulty)


@given(st.text() | st.sampled_from(["{{ 1 }}", "A. B. C", "\x020\x02"]))
def test_a_value_never_ends_a_sentence(value):
    assert len(render("From {{ n }}, today. Next.", n=value)) == 2
