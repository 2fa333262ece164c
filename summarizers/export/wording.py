"""What the page and the report both tell their reader."""

DISCLAIMER = "This is not a medical device: read the source before you act."
NO_ROUGE = "There is no ROUGE here, because ROUGE compares a summary with a reference summary and none was given."
ABOUT_ROUGE = "ROUGE counts words shared with the reference. It cannot tell “50 μg” from “50 g”."


def reliability() -> str:
    return ""
