"""What a chat model was sent, and all that it replied."""

from summarizers.export.markup import macros
from summarizers.methods.chat.author import Transcript

MOST_CALLS = 12
PURPOSES = {"summary": "for the summary", "stage": "for a part of the text", "repair": "to repair a sentence"}
_html = macros("export/explain/transcript.html", PURPOSES=PURPOSES)


def draw_transcript(transcript: Transcript) -> str:
    """Of many calls, those for the summary itself come first."""
    calls = sorted(enumerate(transcript.exchanges, 1), key=lambda call: call[1].purpose != "summary")
    return _html.transcript(transcript, sorted(calls[:MOST_CALLS], key=lambda call: call[0]))
