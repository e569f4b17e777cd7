"""A file of macros is made once, so anything else in it would keep the first page's values for everyone."""

from jinja2 import Environment, nodes

from tests.support import ROOT

TEMPLATES = {
    path.as_posix().split("/templates/")[1]: path for path in (ROOT / "src").rglob("templates/**/*.html")
}


def test_files_of_macros_read_nothing_until_a_macro_is_called():
    trees = {name: Environment().parse(path.read_text("utf-8")) for name, path in TEMPLATES.items()}
    imports = [each for tree in trees.values() for each in tree.find_all((nodes.Import, nodes.FromImport))]
    imported = {each.template.value for each in imports} | {
        name for name in trees if name.endswith("parts.html")
    }
    assert len(imported) > 10
    assert not any(each.with_context for each in imports)
    for name in imported:
        outside = nodes.Template([each for each in trees[name].body if not isinstance(each, nodes.Macro)])
        read = {each.name for each in outside.find_all(nodes.Name) if each.ctx == "load"}
        assert read <= {"_"}, name
