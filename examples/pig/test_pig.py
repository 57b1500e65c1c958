from evenkeel.simcore.kit import check_game


def test_pig_conforms():
    check_game("pig")
