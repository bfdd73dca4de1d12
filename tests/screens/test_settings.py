import pytest

from teban_engine.wording.message import Refusal
from teban_tui.language import ui_words
from teban_tui.screens.catalogue import check_bindings
from teban_tui.settings import Settings, load_settings, settings_path

WORDS = ui_words("en")


def load(text, encoding="utf-8"):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(text.encode(encoding))
    settings = load_settings(WORDS)
    check_bindings(settings, WORDS)
    return settings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_settings_as_people_type_them(encoding):
    typed = '# 設定\r\nTheme ＝ Light\r\nASCII = True\r\n[Keys]\r\nＵｎｄｏ = "Ｚ"\r\n'
    assert load(typed, encoding) == Settings("light", True, {"undo": ["Z"]})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('thme = "dark"', "did you mean “theme”"),
        ('theme = "blue"', "dark, light"),
        ("keys = 3", "[keys] section"),
        ('[keys]\nnxt = "p"', "did you mean “next”"),
        ('[keys]\nnext = "ctrl+foo"', "is not a key"),
        ('[keys]\nnext = "a"', "also attack"),
    ],
)
def test_a_slip_is_named(text, said):
    with pytest.raises(Refusal) as refused:
        load(text)
    assert said in WORDS.say(refused.value.message)
