"""Reports for the tests of renderings: a saved one, and ones with awkward and hostile text."""

from pathlib import Path

from tokspec.reports.model import CodePoints, Finding, Report, Result
from tokspec.reports.saved import read_report

SAVED = Path(__file__).parent / "reports" / "saved-v1.json"

CONTROLS = "\0\x1b\x07\x9b\r\u202e\u2066\u2028\ufffe\ud800"
HOSTILE = (
    "</script></pre><script>document.title='ran'</script><img src=x onerror=alert(1)>\"'`\n```\n# |[a](b)"
    f"]]>[bold red]:smile: www.example.com &amp; \x1b[31m{CONTROLS}"
)


def saved_report():
    return read_report(SAVED)


def cut_differently(*pieces, cause="character-class"):
    text = "".join(pieces)
    return Finding(cause, "cuts it otherwise", text, "plain", list(pieces), [text[:1], text[1:]], 3, "split")


def multilingual_report():
    findings = [
        cut_differently("مرحبا", " ١٢٣", " שלום", "!"),
        cut_differently("低コスト", "、", "한글", "1"),
        cut_differently("👍🏽", "👨‍👩‍👧", "🇫🇷", "❤️"),
        cut_differently("cafe\u0301", " हिंदी", " น้ำ"),
        cut_differently("a", "\0\x1b", "\r\n", "\u202e", "b"),
        Finding(
            "crash", "its process dies", " " * 40_000, "plain", [220] * 40_000, None, 1, failure="SIGSEGV"
        ),
        Finding(
            "decode-steps", "cleans up spaces", "a , b", "plain", "a , b", "a, b", 9, "decode", ids=[1, 2]
        ),
    ]
    findings[-1].accepted = True
    return Report([Result("my-spec", "cmd:./port", "1.2", "diverges", 1234, findings, given="its own file")])


def hostile_report():
    """Every string that a stranger could choose is HOSTILE."""
    h = HOSTILE
    points = CodePoints(1, [[0, 0]], {h: 1}, 1)
    findings = [
        Finding(
            h, h, h, "plain", [1], [2], 1, case=h, expected_tokens=[h], actual_tokens=[h[::-1]], file=h, row=1
        ),
        Finding("crash", h, h, "plain", [h], None, 1, "split", failure=h, code_points=points),
        Finding("decode-steps", h, h, "plain", h, h[1:], 1, "decode", ids=[1]),
    ]
    loading = {
        "adapter": "tiktoken",
        "catalogue": True,
        "overrides": {h: h},
        "files": {"tiktoken": h},
        "origins": {"tiktoken": {"from": h, "sha256": h}},
        "options": {"pattern": h, "special_tokens": {h: 1}, "always_allowed": [h]},
    }
    return Report(
        [
            Result(h, h, h, "diverges", 3, findings, "", h, h, h, [h], {h: h}, loading),
            Result(h, f"cmd:{h}", h, "diverges", 3, findings[::-1], given=h),
            Result(h + "2", h, h, "error", reason=h + "!"),
        ],
        [h],
    )
