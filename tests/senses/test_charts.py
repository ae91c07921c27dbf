from curation.senses.charts import precision_plot
from curation.senses.models import Evaluation


def test_labels_avoid_the_curve_and_each_other():
    scores = [("fixed", 0.48, 1), ("dagan", 0.49, 1), ("combined", 1, 1), ("most-frequent", 1, 0.3)]
    evaluation = Evaluation(
        scores=[{"method": name, "applicability": x, "precision": y} for name, x, y in scores],
        curve=[{"applicability": x, "precision": 1} for x in (0, 1)],
    )
    drops = {point["method"]: point["line"] - point["y"] for point in precision_plot(evaluation)["points"]}
    assert drops["combined"] == drops["most-frequent"] < drops["fixed"] - 10 < drops["dagan"] - 20
