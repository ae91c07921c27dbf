"""The API of exports, releases and export links."""
