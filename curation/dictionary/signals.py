from django.dispatch import Signal

# Sent with `dictionary` once an action on it has been committed.
verdicts_changed = Signal()
