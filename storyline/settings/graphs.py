from typing import Literal

from storyline.settings.fields import Minutes, SettingsGroup, setting


class GraphSettings(SettingsGroup):
    """Storyline graphs"""

    time_step: int = setting(30, "Minutes from one graph to the next.", ge=10, le=1440)
    bandwidth: Minutes = setting(
        90.0, "Width in minutes of the Gaussian over the time of day.", ge=5, le=10_000
    )
    markov_order: int = setting(1, "The paper's k: earlier photos that explain one.", ge=1, le=5)
    gap_model: Literal["exponential", "rayleigh"] = setting(
        "exponential", "How a photo's influence varies with the time until the next."
    )
    gap_scale: Minutes = setting(120.0, "That model's time scale in minutes.", ge=1, le=100_000)
    branch_share: float = setting(
        0.04,
        "The lasso's penalty, as a share of the moves that leave each codeword. "
        "Higher gives fewer edges.",
        paper=0.0,
        ge=0,
        lt=1,
    )
    lasso_penalty: float = setting(
        0.0, "The paper's λ: a constant that is added to that penalty.", paper=1e-4, ge=0
    )
    edge_users: int = setting(
        2, "People who must make a move for it to be an edge.", paper=0, ge=0, le=1000
    )
    joint_lasso: bool = setting(
        False,
        "Let other descriptors and earlier photos take the place of a descriptor's own edges.",
        paper=True,
    )
    limit_users: bool = setting(
        True, "Limit the weight of any one user's photos in the lasso.", paper=False
    )
    friend_bandwidth: float = setting(
        1.0, "Personal graphs: higher lets more distant friends count.", ge=0.01, le=100
    )
    month_bandwidth: float = setting(
        1.5, "Personal graphs: width in months of the Gaussian over the year.", ge=0.1, le=12
    )
    place_bandwidth: float = setting(
        0.0,
        "Personal graphs: width in kilometres of the Gaussian around `--near`. "
        "0 fits it to the topic's extent.",
        ge=0,
        le=20_000,
    )
