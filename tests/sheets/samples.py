"""Sheets made up for the tests, laid out as each tool lays them out."""

import json

STATS = {"str": 13, "con": 11, "pow": 14, "dex": 23, "app": 8, "siz": 14, "int": 12, "edu": 16}
PARAMS = [{"label": stat.upper(), "value": str(value)} for stat, value in STATS.items()]
STATUS = [
    {"label": "HP", "value": 9, "max": 13},
    {"label": "MP", "value": "14", "max": "14"},
    {"label": "SAN", "value": 115, "max": 115},
]


def piece(**data):
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False, indent=1)


def palette(opening, closing, *, numbers=False):
    checks = {"回避": 61, "こぶし（パンチ）": 0, "組みつき": 110, "拳銃": 45, "芸術（書道）": 35, "アイデア": 60}
    checks |= {
        f"{stat.upper()} × 5": f"{value}*5" if numbers else f"{{{stat.upper()}}}*5" for stat, value in STATS.items()
    }
    lines = (f"CCB<={target} {opening}{label}{closing}" for label, target in checks.items())
    return "\n".join(("1d100<={SAN} 【正気度ロール】", *lines, "1d3+1D4 【ダメージ判定】"))


HOKANJO = """タイトル：港の医者

キャラクター名：港 渚
職業：医師

■能力値■
HP：9
MP：14
SAN：115/99

　　　　 STR　 CON　 POW　 DEX　 APP　 SIZ　 INT　 EDU　 HP　 MP
作成時　　12　　11　　14　　13　　 8　　14　　12　　16　　13　　14
成長等　　 1　　　　　　　　10
=合計=　　13　　11　　14　　23　　 8　　14　　12　　16　　13　　14

■技能■

●《回避》　　　　61％　　　《こぶし（パンチ）》0％　　●《組み付き》110％
●《拳銃》　　　　45％　　●《芸術(書道)》　　　35％　　　《》　　　　％
　《製作()》　　　5％

■戦闘■

ダメージボーナス：1d4
名称　成功率　ダメージ　射程　　攻撃回数　装弾数　耐久力　/ 備考
{arms}
　　　　　　　　　　　　　　　　　　　　　　　　　　　　　/

■その他■

メモ：
CCB<=99 回避

■簡易用■
SIZ:14　SAN:99
"""

SHEETS = {
    "iachara": piece(
        name="港 渚 (みなと なぎさ)",
        externalUrl="https://iachara.com/view/0",
        status=STATUS,
        params=PARAMS,
        commands=palette("【", "】"),
    ),
    "iachara-older": piece(name="港 渚", status=STATUS, commands=palette("【", "】", numbers=True)),
    "charash": piece(
        name="港 渚", status=STATUS, params=[*PARAMS, {"label": "DB", "value": "+1D4"}], commands=palette("〈", "〉")
    ),
    "hokanjo": HOKANJO.format(arms=""),
    "toml": """名前 = "港 渚"
筋力 = 13
CON = 11
pow = 14
dex = 23
app = 8
siz = 14
int = 12
edu = 16
hp = 9
max_hp = 13
正気度 = 115

[技能]
回避 = 61
fist = 0
grapple = 110
handgun = "45%"
芸術（書道） = 35
""",
}


def chat_log(*messages):
    paragraphs = (
        f'<p style="color:#888888;">\n  <span> [main]</span>\n  <span>{who}</span> :\n'
        f"  <span>\n    {body.replace('<=', '&lt;=')}\n  </span>\n</p>\n"
        for who, body in messages
    )
    return f'<!DOCTYPE html>\n<html lang="ja"><body>\n{"".join(paragraphs)}</body></html>'
