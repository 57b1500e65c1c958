from evenkeel.simcore.kit import check_game


def test_bazaar_conforms():
    check_game("bazaar")
