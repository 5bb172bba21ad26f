from elvis.cli.graph import graph
from tests.rigs.manual import ROOT, blocks


def test_the_manuals_graph_of_the_hotel_is_current(capsys):
    graph("hotel")
    assert ("mermaid", capsys.readouterr().out) in blocks(ROOT / "docs/reference/evolution.md")
