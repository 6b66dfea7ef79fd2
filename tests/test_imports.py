"""No files import each other in a circle, even under TYPE_CHECKING or inside a function."""

from graphlib import CycleError, TopologicalSorter

import grimp


def import_circle(*packages):
    """The modules of one circle; none if there is no circle."""
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def test_no_files_import_each_other_in_a_circle():
    assert import_circle("bot", "grammar") == set()


def test_a_circle_is_found_however_its_imports_are_hidden(tmp_path, monkeypatch):
    sources = {
        "__init__": "from circular.first import one",
        "first": "def one():\n    import circular.second",
        "second": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import circular.third",
        "third": "import circular.first",
    }
    (tmp_path / "circular").mkdir()
    for name, source in sources.items():
        (tmp_path / "circular" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert import_circle("circular") == {"circular.first", "circular.second", "circular.third"}
