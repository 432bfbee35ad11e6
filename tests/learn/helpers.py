# What a learner taps in each lesson, up to its last step. Each lesson has a wrong try.
WALK = {
    "tricks": ("#tap-on", "#card-SA", "#card-H4", "#tap-on", "#card-S7", "#card-SA", "#card-SK"),
    "trumps": ("#card-C7", "#tap-on", "#card-DQ", "#card-H4"),
    "score": ("#tap-on", "#card-D5", "#card-DK", "#card-D5"),
    "calling": ("#announce-pas", "#announce-spades", "#tap-on", "#announce-hearts"),
    "kitty": ("#kupon-HA #card-S3", "#kupon-HA #card-D2", "#kupon-SJ #card-C4", "#start"),
    "draws": ("#draw-2-clubs", "#draw-2-spades", "#tap-on", "#tap-on"),
}
