"""What the OpenAPI description says of every route."""

from typing import Any

_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message", "fields"],
            "properties": {
                "code": {"type": "string", "description": "For programs, such as `not_found`."},
                "message": {
                    "type": "string",
                    "description": "For people, in the language of Accept-Language.",
                },
                "fields": {
                    "type": "object",
                    "description": "The reasons for each field that was refused.",
                    "additionalProperties": {"type": "array", "items": {"type": "string"}},
                },
            },
        }
    },
}
_FAILURES = {
    "400": "The request is malformed, or a value in it is refused.",
    "401": "The token is missing, unknown or revoked.",
    "403": "The role or the token's limits do not allow this.",
    "404": "Something that the request names does not exist.",
    "409": "The present state rules this out.",
    "429": "Too many requests.",
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def describe_failures(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    result["components"].setdefault("schemas", {})["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operation in (operation for path in result["paths"].values() for operation in path.values()):
        responses = operation["responses"]
        with_body = {"415": "The body's Content-Type is not one of those listed."}
        for status, description in sorted(
            (_FAILURES | (with_body if "requestBody" in operation else {})).items()
        ):
            responses.setdefault(status, {"description": description, "content": content})
        responses["429"]["headers"] = _RETRY_AFTER
    return result
