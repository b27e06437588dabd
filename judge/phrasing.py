"""Small helps for sentences that are put together from parts."""


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the names that follow as they are."""
    return words[:1].upper() + words[1:]
