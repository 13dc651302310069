"""The spaCy components. Every `Language()` imports this package, so keep this file empty."""
