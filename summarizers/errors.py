"""Errors whose message is written for the user. Any other error's message may hold their text and is never shown."""


class UserError(Exception):
    """The message is one line that names the cause."""


class InputError(UserError, ValueError):
    """A text, file or setting cannot be used."""


class ModelError(UserError):
    """A model could not be fetched or loaded."""


def describe(error: BaseException) -> str:
    """One line about a failure that is safe to show and to log."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory."
    return f"An unexpected {type(error).__name__} stopped the work."
