from django.dispatch import Signal

# Sent inside the transaction that publishes an analysis, with `corpus` and the `job` that made it.
analysis_published = Signal()
