"""What each eye is given. A view is 90 degrees wide, so x = d at d metres is at its right edge."""

import ctypes
import math
import signal
import subprocess
import time
import unittest

from headset import BUILD, EXTENSIONS, Headset, at, hand_of_joints
from workbench import needs_modules

WIDTH, HEIGHT = SIZE = 128, 32
RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]
WHITE = [255] * 4
CAPTURE = {"capture": True}
HALF_EYE_DISTANCE = 0.032


def card(color, position, width, height=None, **more):
    return {"behaviours": [{"type": "Visual", "lit": False}], "color": color, "position": position,
            "scale": [width, height or width, 1e-4], **more}


def column_of(x, distance):
    return WIDTH / 2 * (1 + x / distance)


class Picture:
    def __init__(self, view):
        self.view = view
        self.width, self.height = view["color"]["size"]

    def color(self, column, row=HEIGHT // 2):
        """Rows count from the bottom."""
        start = 4 * (row * self.width + int(column))
        return self.view["color"]["pixels"][start:start + 4]

    def distance(self, column, row=HEIGHT // 2):
        depth = self.view["depth"]
        near, far = depth["near"], depth["far"]
        return near * far / (far - depth["pixels"][row * self.width + int(column)] * (far - near))

    def middle_of(self, color):
        found = [(column + 0.5, row + 0.5) for row in range(self.height)
                 for column in range(self.width)
                 if self.color(column, row) == color]
        return [sum(each) / len(found) for each in zip(*found)]


class Eyes(Headset):
    def eyes(self, frame):
        return [Picture(view) for view in self.layers()[frame][0]["views"]]

    def look_at(self, *actors, frames=None, xr=None, **device):
        self.write_scene(xr, actors)
        self.plug_in({**(frames or {}), 3: CAPTURE}, size=SIZE, **device)
        self.run_scene(3)
        return self.eyes(3)

    def assert_parallax(self, **device):
        left, right = self.look_at(card("#f00", [0, 1.6, -0.25], 0.1),
                                   card("#0f0", [0, -0.5, -8], 2), **device)
        for eye, x in (left, HALF_EYE_DISTANCE), (right, -HALF_EYE_DISTANCE):
            self.assert_near(eye.middle_of(RED), [column_of(x, 0.25), HEIGHT * 0.7], delta=0.6)
            self.assert_near(eye.middle_of(GREEN), [column_of(x, 8), HEIGHT * 0.375], delta=0.6)
            self.assertEqual(eye.color(0, 0), BLUE)
            self.assert_near(eye.view["position"], [-x, 1.5, 0])

    def test_a_near_thing_is_seen_in_different_places_and_a_far_one_is_not(self):
        self.assert_parallax()

    @needs_modules("ui")
    def test_a_panel_on_screen_is_seen_by_both_eyes_and_a_ray_clicks_it_there(self):
        self.write_scene(right_hand={"behaviours": ["Pointer"]}, actors=[{
            "name": "menu", "behaviours": [
                {"type": "Panel", "screen": [1, 0.5], "size": 0.4, "background": "#f00"},
                "Toggle"]}])
        middle = 0.7 - (0.024 + 0.2) * 1.4 / (16 / 9)
        self.plug_in({3: CAPTURE,
                      4: {"right": {"grip": at(middle - 0.2, 1.5, -0.5), "trigger/value": 1}},
                      5: {"right": {"trigger/value": 0}},
                      6: {"right": {"grip": at(middle - 0.14, 1.5, -0.5), "trigger/value": 1}},
                      7: {"right": {"trigger/value": 0}}}, size=SIZE)
        self.assertTrue(self.run_scene(8).behaviour("/menu", "Toggle")["value"])
        self.assertEqual(len(self.heard("XrButton")), 2)
        for eye, x in zip(self.eyes(3), (HALF_EYE_DISTANCE, -HALF_EYE_DISTANCE)):
            self.assertAlmostEqual(eye.middle_of(RED)[0], column_of(middle + x, 1.2), delta=1)

    def test_egl_gives_the_same_with_no_display(self):
        del self.env["DISPLAY"]
        self.assert_parallax(extensions=[*EXTENSIONS, "XR_MNDX_egl_enable"], validated=False)
        self.assertEqual(self.received("session")[0]["binding"], "egl")

    def test_a_slow_swapchain_is_waited_for(self):
        self.assert_parallax(frames={2: {"timeouts": 3}})
        self.assertEqual(len(self.received("timeout")), 3)

    def test_each_eye_has_its_own_lopsided_field_of_view(self):
        fov = [math.atan(each) for each in (1.5, 0.5, 0.5, 1.5)]
        left, right = self.look_at(card("#f00", [0, 1.5, -50], 20), fov=fov)
        self.assert_near(left.middle_of(RED), [WIDTH * 0.75, HEIGHT * 0.75], delta=0.6)
        self.assert_near(right.middle_of(RED), [WIDTH * 0.25, HEIGHT * 0.75], delta=0.6)
        self.assert_near(left.view["fov"], [-fov[0], fov[1], fov[2], -fov[3]])

    def test_the_eyes_are_carried_by_the_rig_and_turned_by_the_head(self):
        self.write_scene(actors=[card("#f00", [10, 1.5, 4], 2)], position=[10, 0, 0],
                         rotation=[0, 90, 0])
        self.plug_in({2: {"head": {"orientation": [0, 1, 0, 1]}, **CAPTURE}}, size=SIZE)
        self.run_scene(2)
        self.assert_near(self.eyes(2)[0].middle_of(RED),
                         [column_of(HALF_EYE_DISTANCE, 4), HEIGHT / 2], delta=0.6)

    def test_half_of_white_light_is_stored_as_188(self):
        for formats, stored in (["rgba8", "srgb8_alpha8"], 188), (["rgba16f"], 128):
            for eye in self.look_at(card("#fff", [0, 1.5, -1], 1, opacity=0.5),
                                    card("#000", [0, 1.5, -2], 9), formats=formats):
                self.assert_near(eye.color(WIDTH / 2), [stored] * 3 + [255], delta=1)

    def test_the_depth_images_give_each_distance(self):
        for depth in "depth24", "depth32f":
            eyes = self.look_at(card("#f00", [0, 1.5, -0.25], 0.04, 0.1),
                                card("#0f0", [0, 1.5, -4], 4),
                                xr={"near_plane": 0.125, "far_plane": 50},
                                formats=["srgb8_alpha8", depth])
            for eye, x in zip(eyes, (HALF_EYE_DISTANCE, -HALF_EYE_DISTANCE), strict=True):
                self.assert_near([eye.distance(column)
                                  for column in (column_of(x, 0.25), column_of(-x, 0.25), 0)],
                                 [0.25, 4, 50], delta=0.01)

    def test_in_ar_the_room_shows_wherever_nothing_is_drawn(self):
        eyes = self.look_at(card("#f00", [-1, 1.5, -2], 1),
                            card("#fff", [1, 1.5, -2], 1, opacity=0.5),
                            xr={"blend": "ar"}, blend_modes=["opaque", "alpha_blend"])
        [layer] = self.layers()[3]
        self.assertEqual((self.received("frame")[-1]["blend"], layer["blended"],
                          layer["premultiplied"]),
                         ("alpha_blend", True, True))
        for eye in eyes:
            self.assertEqual(eye.color(column_of(-1, 2)), RED)
            self.assertEqual(eye.color(column_of(0, 2)), [0, 0, 0, 0])
            self.assert_near(eye.color(column_of(1, 2)), [188, 188, 188, 128], delta=1)

    def test_the_joints_of_a_bare_hand_are_drawn(self):
        self.write_scene(right_hand={"color": "#f00"})
        self.plug_in({0: {"right": {"joints": hand_of_joints(0.1, 1.5, -0.2, 0.05)}}, 2: CAPTURE,
                      3: {"right": {"joints": None}}}, size=[WIDTH, 128])
        self.run_scene(3)
        column = column_of(0.1 + HALF_EYE_DISTANCE, 0.3)
        red, _, blue, _ = self.eyes(2)[0].color(column, 64)
        self.assertGreater(red, blue)
        self.assertEqual(self.eyes(3)[0].color(column, 64), BLUE)

    def test_the_hand_at_x_n_in_frame_n_is_drawn_at_n_with_its_child_and_what_it_holds(self):
        child = {"position": [0, 8, 0], "children": [card("#0f0", [0, 0, 0], 2, 4)]}
        self.write_scene(
            right_hand={"behaviours": ["Grabber"],
                        "children": [card("#f00", [0, 0, 0], 2, 4), child]},
            actors=[{"position": [0, 1.5, -16], "behaviours": ["Grabbable"],
                     "children": [card("#fff", [0, -8, 0], 2, 4)]}])
        moving = range(6, 12)
        frames = {frame: {"right": {"grip": at(frame, 1.5, -16)}, **CAPTURE} for frame in moving}
        frames[2] = {"right": {"grip": at(0, 1.5, -16), "squeeze/value": 1}}
        frames[12] = {"capture": False}
        for rate in 90, 144, 45:
            with self.subTest(rate=rate):
                self.plug_in(frames, size=SIZE, rate=rate, formats=["srgb8_alpha8"])
                self.run_scene(16)
                for frame in moving:
                    left, _ = self.eyes(frame)
                    self.assert_near([left.middle_of(color)[0] for color in (RED, GREEN, WHITE)],
                                     [column_of(frame, 16)] * 3, delta=0.6)

    def test_with_no_views_for_five_frames_the_loop_goes_on_and_recovers(self):
        self.write_scene(actors=[card("#f00", [0, 1.5, -2], 1)])
        self.plug_in({0: {"head": {}}, 6: {"head": at(0, 1.5, 0), **CAPTURE}}, size=SIZE)
        self.run_scene(6)
        self.assertEqual([len(each) for each in self.layers().values()], [0, 0, 0, 0, 0, 1])
        self.assertEqual([eye.color(WIDTH / 2) for eye in self.eyes(6)], [RED, RED])


def color_on_screen(x, y):
    x11 = ctypes.CDLL("libX11.so.6")
    for function in x11.XOpenDisplay, x11.XDefaultRootWindow, x11.XGetImage:
        function.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    root = ctypes.c_void_p(x11.XDefaultRootWindow(display))
    all_planes, z_pixmap = ctypes.c_long(-1), 2
    image = ctypes.c_void_p(x11.XGetImage(display, root, x, y, 1, 1, all_planes, z_pixmap))
    pixel = x11.XGetPixel(image, 0, 0)
    x11.XDestroyImage(image)
    x11.XCloseDisplay(display)
    return f"#{pixel & 0xffffff:06x}"


class Mirror(Headset):
    def watch_for(self, color):
        """Runs in a window until its middle has that colour, and then presses Ctrl-C."""
        # Each eye has a card of its own straight ahead, and between them is a third.
        self.write_scene(actors=[card("#804020", [-HALF_EYE_DISTANCE, 1.5, -0.1], 0.04),
                                 card("#00ff00", [HALF_EYE_DISTANCE, 1.5, -0.1], 0.04),
                                 card("#204080", [0, 1.5, -1], 1)])
        with subprocess.Popen([BUILD / "troupe", "run", "scene.json", "--size", "64x64"],
                              cwd=self.folder, env=self.env, stderr=subprocess.PIPE,
                              text=True) as run:
            try:
                deadline = time.monotonic() + 60
                while (seen := color_on_screen(32, 32)) != color and run.poll() is None:
                    self.assertLess(time.monotonic(), deadline, seen)
                    time.sleep(0.02)
            finally:
                run.send_signal(signal.SIGINT)
            said = self.without_greeting(run.communicate()[1])
        self.assertEqual((seen, run.returncode), (color, 0), said)
        self.assert_rules_kept()
        return said

    def test_the_window_shows_the_left_eye_and_ctrl_c_leaves_the_session_properly(self):
        self.plug_in(size=[64, 64])
        self.assertEqual(self.watch_for("#804020"), "")
        self.assertEqual(len(self.received("exit_requested")), 1)

    def test_the_window_goes_on_with_its_own_view_when_the_runtime_is_lost(self):
        self.plug_in({0: {"head": at(50, 0, 0)}, 2: {"head": at(0, 1.5, 0)},
                      3: {"lose_instance": "xrEndFrame"}}, size=[64, 64])
        self.assertIn("the world goes on without XR", self.watch_for("#204080"))


if __name__ == "__main__":
    unittest.main()
