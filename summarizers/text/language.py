"""Whether a text is in English. Language identifiers call a medication list Italian, so this asks for evidence."""

import re
import unicodedata

from summarizers.text.wordlists import FUNCTION_WORDS, word_set

# Frequent words of other languages in Latin script that are neither English nor a clinical abbreviation.
FOREIGN = word_set(
    "el la los las del una que por para con se fue es y sin muy tiene dolor años días paciente pacientes "  # Spanish
    "de le les des du une est dans pour avec sur qui été aux ont sont pas il elle au à "  # French
    "der die das und ist mit von wurde wurden ein eine einer nicht bei auf für zu dem nach keine hat sich "  # German
    "di della che è sono gli nel alla uno stato paziente com não foi uma dos em ao mais "  # Italian, Portuguese
    "het een van en werd voor zijn niet bij naar op och att är på för av og ikke har til er "  # Dutch, Nordic
    "się nie jest oraz że na ze przez je byl pacjent pacient și în cu este fost ja että oli ei potilas "
    "ve bir için ile bu hasta yang dan dengan pada tidak dari untuk pasien az és egy hogy nem beteg "
    "và của là bệnh không ang ng sa mga ay kwa ya wa katika"
)
SAMPLE_CHARACTERS, SAMPLES = 2000, 10


def is_english(text: str) -> bool:
    step = max(SAMPLE_CHARACTERS, len(text) // SAMPLES)
    sample = " ".join(text[start : start + SAMPLE_CHARACTERS] for start in range(0, len(text), step))
    words = re.findall(r"[^\W\d_]+", sample)
    letters = "".join(words)
    unusual = [letter for letter in letters if not letter.isascii()]
    if sum("LATIN" not in unicodedata.name(letter, "") for letter in unusual) > 0.3 * len(letters):
        return False
    english = sum(word.lower() in FUNCTION_WORDS and len(word) > 1 for word in words)
    # In a note that is not all in capitals, "LA", "ER" and "DES" are abbreviations.
    foreign = [word.lower() for word in words if word.lower() in FOREIGN and (sample.isupper() or not word.isupper())]
    worded = len(set(foreign)) >= 2 and len(foreign) > max(english, 0.08 * len(words))
    accented = sum(not word.isascii() and word.islower() for word in words) > max(2, english, 0.12 * len(words))
    return not (worded or accented)
