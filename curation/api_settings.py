"""The settings of the API and its description."""

from curation import environment

# Requests a minute: for each token, link or user, and for each address's requests without a valid one.
API_RATE = environment.number("HIBON_API_RATE", 60_000)
API_ANONYMOUS_RATE = environment.number("HIBON_API_ANONYMOUS_RATE", 120)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "curation.accounts.tokens.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["curation.accounts.permissions.RolePermission"],
    "DEFAULT_THROTTLE_CLASSES": ["curation.common.throttling.CallerThrottle"],
    "DEFAULT_PARSER_CLASSES": [
        "curation.common.api.ObjectParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_METADATA_CLASS": "curation.common.api.Metadata",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "curation.common.api.AnyAccept",
    "DEFAULT_PAGINATION_CLASS": "curation.common.api.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "curation.common.api_errors.handle_exception",
    # `format` names an export, never a renderer.
    "URL_FORMAT_OVERRIDE": None,
    "FORMAT_SUFFIX_KWARG": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Hibon API",
    "DESCRIPTION": (
        "Upload corpora, record decisions and fetch exports. Send `Authorization: Bearer TOKEN`, "
        "with a token from your account page or from `hibon create_token`."
    ),
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # Sessions are for Hibon's own pages, so only the schemes for programs are described.
    "AUTHENTICATION_WHITELIST": [
        "curation.accounts.tokens.BearerAuthentication",
        "curation.dictionary.releases.api.links.LinkAuthentication",
    ],
    # Without the default hook, choices stay inline and two fields of one name cannot clash.
    "POSTPROCESSING_HOOKS": ["curation.common.api_schema.describe_failures"],
}
