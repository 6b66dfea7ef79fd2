from bot.combat.report import Report


def test_a_warning_is_given_once_in_a_section():
    report = Report()
    for line in ("late", "slow", "late"):
        report.warn(line)
    report.section()
    report.warn("late")
    assert [len(section.lines) for section in report.sections] == [2, 1]
