"""A command and its reply as Markdown, laid out as Discord would show them."""

import re

from msgspec.structs import replace

from bot.frontends.discord.cards import Card

PRIVATE = {"en": "Only you can see this", "de": "Nur du kannst das sehen"}
PRESSES = {"en": "Press", "de": "Drück"}
SOMEONE_PRESSES = {"en": "{} presses", "de": "{} drückt"}


def asked(user, line, label, file, language):
    """What was typed or pressed. The GM, who is the reader, goes unnamed."""
    if label:
        who = PRESSES[language] if user == "GM" else SOMEONE_PRESSES[language].format(user)
        return f"{who} <kbd>{label}</kbd>"
    typed = f"**`{line}`**" + (f" 📎 {file[0]}" if file else "")
    return typed if user == "GM" else f"{user}: {typed}"


def answers(response, picture):
    """The private answer if there is one, then what the channel gets."""
    public = response.public
    if response.private:
        shared = {button.token for button in public.buttons} if public else ()
        own = [button for button in response.own.buttons if button.token not in shared]
        note = f"<sub>👁 {PRIVATE[response.language]}</sub>"
        yield message(_marked(replace(response.own, buttons=own), response), picture, note)
    if public is None:
        return
    below = [b for b in public.buttons if b.in_prompt and response.prompt is not None]
    if public.brief:
        story = replace(public, buttons=[each for each in public.buttons if each not in below])
        yield message(story) if response.private else message(_marked(story, response), picture)
    if response.prompt is not None:
        yield message(replace(public, brief=response.prompt, buttons=below, files=()))


def _marked(shown, response):
    """With the sign of its outcome in front."""
    text, _ = Card(shown, response.language, response.tone)._framed(shown.brief, ())
    return replace(shown, brief=text)


def message(shown, picture=None, note=""):
    files = " ".join(f"📎 {file.name}" for file in shown.files)
    if picture:
        files = f'<img src="{picture}" width="360" alt="{shown.files[0].name}">'
    parts = [*shown.brief.split("\n\n"), files, " ".join(map(_button, shown.buttons)), note]
    return "\n>\n".join(_paragraph(part) for part in parts if part)


def _paragraph(text):
    """Discord keeps line breaks and indents, and GitHub would not."""
    lines = (re.sub("^ +", "&emsp;", line) for line in text.strip("\n").split("\n"))
    return "<br>\n".join(f"> {line}" for line in lines)


def _button(button):
    if button.is_main:
        return f"<kbd>**▶ {button.label}**</kbd>"
    return f"<kbd>{button.label}{' ▾' * button.is_menu}</kbd>"
