"""The components that each kind of controller has, from the specification's registry, xr.xml.

Nothing here comes from the back end, whose own table these check.
"""

LEFT, RIGHT = "/user/hand/left", "/user/hand/right"

SIMPLE = "/interaction_profiles/khr/simple_controller"
TOUCH = "/interaction_profiles/oculus/touch_controller"
INDEX = "/interaction_profiles/valve/index_controller"
VIVE = "/interaction_profiles/htc/vive_controller"
WMR = "/interaction_profiles/microsoft/motion_controller"
HP = "/interaction_profiles/hp/mixed_reality_controller"
COSMOS = "/interaction_profiles/htc/vive_cosmos_controller"
PICO_NEO3 = "/interaction_profiles/bytedance/pico_neo3_controller"
PICO_4 = "/interaction_profiles/bytedance/pico4_controller"
QUEST_2 = "/interaction_profiles/meta/touch_controller_quest_2"
HAND = "/interaction_profiles/ext/hand_interaction_ext"
XBOX = "/interaction_profiles/microsoft/xbox_controller"


def expand(text):
    """"a/click,touch" is "a/click" and "a/touch"."""
    return [f"{word.split('/')[0]}/{ending}"
            for word in text.split() for ending in word.split("/")[1].split(",")]


def pair(both, left="", right="", **more):
    common = ["haptic", "grip/pose", "aim/pose", *expand(both)]
    return {"components": {LEFT: common + expand(left), RIGHT: common + expand(right)}, **more}


PICO = "system/click squeeze/click,value trigger/click,touch,value thumbstick/x,y,click,touch"

PROFILES = {
    SIMPLE: pair("select/click menu/click"),
    QUEST_2: pair("squeeze/value trigger/value,proximity", extension="OpenXR 1.1"),
    TOUCH: pair("squeeze/value trigger/value,touch thumbstick/x,y,click,touch,dpad_up "
                "thumbrest/touch",
                "x/click,touch y/click,touch menu/click",
                "a/click,touch b/click,touch system/click"),
    INDEX: pair("system/click,touch a/click,touch b/click,touch squeeze/value,force "
                "trigger/click,value,touch thumbstick/x,y,click,touch trackpad/x,y,force,touch"),
    VIVE: pair("system/click squeeze/click menu/click trigger/click,value "
               "trackpad/x,y,click,touch"),
    WMR: pair("menu/click squeeze/click trigger/value thumbstick/x,y,click "
              "trackpad/x,y,click,touch"),
    HP: pair("menu/click squeeze/value trigger/value thumbstick/x,y,click",
             "x/click y/click", "a/click b/click", extension="XR_EXT_hp_mixed_reality_controller"),
    COSMOS: pair("shoulder/click squeeze/click trigger/click,value thumbstick/x,y,click,touch",
                 "x/click y/click menu/click", "a/click b/click system/click",
                 extension="XR_HTC_vive_cosmos_controller_interaction"),
    PICO_NEO3: pair(PICO + " menu/click", "x/click,touch y/click,touch",
                    "a/click,touch b/click,touch", extension="XR_BD_controller_interaction"),
    PICO_4: pair(PICO, "x/click,touch y/click,touch menu/click", "a/click,touch b/click,touch",
                 extension="XR_BD_controller_interaction"),
    HAND: {"components": dict.fromkeys((LEFT, RIGHT), expand(
        "grip/pose aim/pose pinch_ext/pose,value,ready_ext poke_ext/pose "
        "aim_activate_ext/value,ready_ext grasp_ext/value,ready_ext")),
        "extension": "XR_EXT_hand_interaction"},
    XBOX: {"components": {"/user/gamepad": [
        "haptic_left", "haptic_right", "haptic_left_trigger", "haptic_right_trigger",
        *expand("menu/click view/click a/click b/click x/click y/click dpad_up/click "
                "dpad_down/click dpad_left/click dpad_right/click shoulder_left/click "
                "shoulder_right/click trigger_left/value trigger_right/value "
                "thumbstick_left/x,y,click thumbstick_right/x,y,click")]}},
}
