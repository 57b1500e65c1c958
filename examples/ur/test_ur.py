from evenkeel.simcore.kit import check_game


def test_ur_conforms():
    check_game("ur")
