#include "booth.hpp"

namespace troupe::test {
namespace {

const std::string vive = "/interaction_profiles/htc/vive_controller";
const std::string pad = "/user/hand/right/input/trackpad";

std::string binding(const std::string& name, const std::string& type, const std::string& path,
                    const std::string& profile = vive) {
    return R"({"name": ")" + name + R"(", "type": ")" + type + R"(", "paths": [{"profile": ")" +
           profile + R"(", "path": ")" + path + R"("}]})";
}

std::string faults_of(const std::string& bindings) {
    return faults_in(R"({"troupe": 1, "subsystems": {"xr": {"vendor_bindings":)"
                     "\n[" +
                     bindings + "]}}}");
}

}  // namespace

TEST_CASE("a faulty vendor binding is a located error that says what would be right") {
    CHECK(faults_of(binding("pad", "vector", pad)).empty());
    CHECK_SAYS(faults_of(binding("Pad", "vector", pad)), "2:1: error: ");
    CHECK_SAYS(faults_of(binding("Pad", "vector", pad)), "lower-case letters");
    CHECK_SAYS(faults_of(binding("pad", "vector", pad, "vive")), R"("vive" is no profile)");
    CHECK_SAYS(faults_of(binding("pad", "vector", pad + "/")), "is no control's path");
    CHECK_SAYS(faults_of(binding("pad", "bool", "/user/hand/left/input")), "no control's path");
    CHECK_SAYS(faults_of(binding("pad", "vector", pad + "/click")), "must be bool or float");
    CHECK_SAYS(faults_of(binding("pad", "haptic", pad)), "a path with /output/");
    CHECK_SAYS(faults_of(binding("buzz", "float", "/user/hand/left/output/haptic")), "be haptic");
    CHECK_SAYS(faults_of(binding("menu", "vector", pad)), "its type must be bool");
    CHECK_SAYS(faults_of(binding("pad", "colour", pad)), "haptic");
    CHECK_SAYS(faults_of(R"({"name": "pad"})"), R"(no "paths")");
    CHECK_SAYS(faults_of(binding("a", "bool", pad) + "," + binding("a", "bool", pad)),
               "another has that name");
}

TEST_CASE("a vendor binding arrives when it changes, can be polled, and rests without focus") {
    Booth booth{R"("vendor_bindings": [)" + binding("pad", "vector", pad) + "," +
                binding("tap", "bool", pad + "/click") + "," +
                binding("at", "pose", "/user/hand/right/input/aim/pose") + "]"};
    const Probe<XrAction> right{booth.at("/rig/right")};
    const Probe<XrAction> left{booth.at("/rig/left")};
    booth.step(SimulateAction{"pad", glm::vec2{0.5F, -1}});
    CHECK(booth.xr.action("pad", Hand::right).toggled);
    booth.step(SimulateAction{"pad", glm::vec2{0.5F, -1}});
    CHECK(!booth.xr.action("pad", Hand::right).toggled);
    CHECK(booth.xr.action("pad", Hand::right).value.as<glm::vec2>() == glm::vec2{0.5F, -1});
    REQUIRE(right.size() == 1);
    CHECK(right[0].name == "pad");
    CHECK(left.size() == 0);

    booth.step(SimulateAction{"tap", true, std::nullopt});
    REQUIRE(left.size() == 1);
    CHECK(left[0].value == Value{true});
    booth.step(SimulateAction{"at", XrMotion{.position = glm::vec3{2}}});
    REQUIRE(right.size() == 3);
    CHECK(right[2].value.as<XrMotion>().position == glm::vec3{2});

    booth.step(SimulateFocus{false});
    CHECK(right.size() == 6);
    CHECK(booth.xr.action("tap", std::nullopt).value == Value{false});
    CHECK(booth.log.empty());
}

TEST_CASE("a misspelled binding is logged, and costs neither XR nor the hand") {
    Booth booth{R"("vendor_bindings": [)" + binding("pad", "vector", pad) + "]"};
    booth.at("/rig/left").send(Vibrate{.action = "pad"});
    booth.step(SimulateAction{"pda", 1});
    CHECK_SAYS(booth.log, R"(no vendor binding "pda"; xr.vendor_bindings has pad)");
    CHECK_SAYS(booth.log, R"(/rig/left: Vibrate: the vendor binding "pad" is not haptic)");
    booth.step(SimulateHand{.hand = Hand::left, .position = glm::vec3{1}});
    CHECK(near(booth.position("/rig/left"), {1, 1, 1}));
}

TEST_CASE("with generic controllers off, they are silent and have no pose") {
    Booth booth{R"("generic_controllers": false)"};
    const Probe<XrButton> buttons{booth.at("/rig/right")};
    booth.step(SimulateHand{.primary = true});
    CHECK(buttons.size() == 0);
    CHECK(!booth.xr.hand_motion(Hand::right).tracked());
    CHECK(booth.xr.viewer_motion().tracked());
}

TEST_CASE("a tracking reference that the device lacks is refused") {
    Booth booth{R"("tracking_reference": "gravity_aligned")"};
    const Probe<XrRecentered> recentered{booth.at("/rig")};
    CHECK(booth.xr.tracking_reference() == TrackingReference::gravity_aligned);
    CHECK(booth.xr.set_tracking_reference(TrackingReference::local));
    booth.step(runtime_sample());
    CHECK(recentered.size() == 1);
    CHECK(!booth.xr.set_tracking_reference(TrackingReference::stage));
    CHECK(ext::XrTracking::wanted_reference(booth.xr) == TrackingReference::local);

    xr::Sample moved = runtime_sample();
    moved.recentered = 1;
    booth.step(moved);
    booth.step(moved);
    CHECK(recentered.size() == 2);
}

}  // namespace troupe::test
