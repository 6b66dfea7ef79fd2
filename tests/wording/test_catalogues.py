"""The two languages stay in step, and every declaration has its words."""

import ast
import re
from pathlib import Path

import pytest

from bot.arguments.binding import signature_of
from bot.arguments.params import params_of
from bot.engine.loader import load_registry
from bot.framework.usage import help_of
from bot.wording import LANGUAGES
from bot.wording.catalogue import templates
from bot.wording.render import PLACEHOLDER, TextRenderer

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = sorted(
    {".".join(file.parents[1].relative_to(ROOT).parts) for file in ROOT.glob("bot/**/*.de.toml")}
)
REGISTRY = load_registry()
RENDERERS = [TextRenderer(language) for language in LANGUAGES]
LONGEST_DISCORD_DESCRIPTION = 100


def placeholders(template):
    return {match[1] for match in PLACEHOLDER.finditer(template)}


@pytest.mark.parametrize("package", PACKAGES)
def test_both_languages_have_the_same_keys_and_placeholders(package):
    german, english = templates(package, "de"), templates(package, "en")
    assert german.keys() == english.keys()
    differing = [key for key in german if placeholders(german[key]) != placeholders(english[key])]
    assert set(differing) <= {key for key in german if key == "in_language" or "letter" in key}


def sentences_in(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        is_say = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"
        if is_say and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("package", PACKAGES)
def test_every_sentence_in_the_code_exists_and_gets_its_values(package):
    catalogue, faults = templates(package, "de"), []
    for file in (ROOT / package.replace(".", "/")).rglob("*.py"):
        for key, given in sentences_in(file):
            if key not in catalogue or not (None in given or placeholders(catalogue[key]) <= given):
                faults.append(f"{file.name}: {key}")
    assert faults == []


@pytest.mark.parametrize("name", REGISTRY.commands)
def test_a_command_has_a_summary_an_example_and_help_for_each_option(name):
    command = REGISTRY.commands[name]
    signature_of(command.arguments)  # Raises if two options share a name.
    for renderer in RENDERERS:
        assert 0 < len(renderer.plain(command.help("summary"))) <= LONGEST_DISCORD_DESCRIPTION
        assert re.search(rf"`/{command.name}\b", renderer.markdown(command.help("example")))
        assert all(renderer.plain(help_of(param)) for param in params_of(command.arguments))


@pytest.mark.parametrize("renderer", RENDERERS, ids=LANGUAGES)
def test_rules_settings_and_groups_have_their_help(renderer):
    texts = [REGISTRY.group_summary(group) for group in REGISTRY.groups]
    texts += [
        r.help(part) for r in REGISTRY.rules.values() for part in ("title", "text", "example")
    ]
    texts += [s.help(part) for s in REGISTRY.settings.values() for part in ("title", "text")]
    texts += [table.say(f"table.{name}") for name, table in REGISTRY.tables.items()]
    assert all(renderer.plain(text) for text in texts)
