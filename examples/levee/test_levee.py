from evenkeel.simcore.kit import check_game


def test_levee_conforms():
    check_game("levee")
