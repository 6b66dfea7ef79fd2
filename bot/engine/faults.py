"""A fault goes into the host's log, under a reference that the user is told."""

import logging
import secrets

log = logging.getLogger(__name__)


def log_fault(during: str) -> str:
    """Logs the exception that is being handled, and gives its reference."""
    reference = secrets.token_hex(4)
    log.exception("Fault %s during %.200r", reference, during)
    return reference
