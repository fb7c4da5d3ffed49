import pytest

from vttbridge.files import decode_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "utf-8") for text in ("", "≤2,Nick", "−3", "傷", "Zäh – “so”")),
        *(("Zäh – “so”\r\n", encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
    ],
)
def test_text_reads_as_it_was_saved(text, encoding):
    assert decode_text(text.encode(encoding)) == text
