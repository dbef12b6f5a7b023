#include "collada_text.hpp"
#include "drawing.hpp"
#include "workshop.hpp"

#include <doctest/doctest.h>

using namespace troupe;
using namespace troupe::test;
using doctest::Approx;

namespace {

std::string with(std::string text, const std::string& old, const std::string& replacement) {
    REQUIRE(text.find(old) != std::string::npos);
    return text.replace(text.find(old), old.size(), replacement);
}

std::string node(const std::string& name, const std::string& inside) {
    return "<node name='" + name + "'>" + inside + "</node>";
}

std::string bound(const std::string& symbol, const std::string& material) {
    return "<instance_material symbol='" + symbol + "' target='#" + material + "'/>";
}

std::string instance(const std::string& bindings) {
    return "<instance_geometry url='#tri'><bind_material><technique_common>" + bindings +
           "</technique_common></bind_material></instance_geometry>";
}

/// The libraries of one material, "m". The image "i" is one pixel, of the bytes 10 20 30 in hex.
std::string material(const std::string& shader, const std::string& parameters = "") {
    return "<library_images><image id='i'><data>503620312031203235350A102030</data></image>"
           "</library_images><library_effects><effect id='e'><profile_COMMON>" +
           parameters + "<technique sid='t'>" + shader +
           "</technique></profile_COMMON></effect></library_effects><library_materials>"
           "<material id='m'><instance_effect url='#e'/></material></library_materials>";
}

struct ColladaStudio : Workshop {
    ModelData model(const std::string& text) { return load(write("model.dae", text)).model; }
    Drawing draw(const std::string& text) { return Drawing{model(text)}; }

    ModelData painted(const std::string& shader, const std::string& parameters = "") {
        return model(
            collada("", node("a", instance(bound("s", "m"))), material(shader, parameters)));
    }
};

}  // namespace

TEST_CASE_FIXTURE(ColladaStudio, "a skew slides points along its first axis") {
    const Drawing drawing = draw(collada("", node("a", "<skew>45 0 2 0 0 0 1</skew>" + tri)));
    CHECK(near(drawing.corners.at("/a").at(1), {100, 0, 0}));
    CHECK(near(drawing.corners.at("/a").at(2) / 100.0F, {0, 2, 2}));
    CHECK(refusal(write("short.dae", collada("", node("a", "<skew>45 0 1</skew>")))) ==
          "a <skew> has 3 numbers, and needs 7");
}

TEST_CASE_FIXTURE(ColladaStudio, "a geometry keeps the unit and the axes of its own asset") {
    const std::string text =
        collada("<unit meter='0.5'/>", node("a", "<translate>2 0 0</translate>" + tri));
    const std::string asset = "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>";
    for (const std::string opening : {"<library_geometries>", R"(<geometry id="tri">)"}) {
        const Drawing drawing = draw(with(text, opening, opening + asset));
        CHECK(near(drawing.corners.at("/a").at(1), {2, 0, 0}));
        CHECK(near(drawing.corners.at("/a").at(2), {1, 2, 0}));
    }
}

TEST_CASE_FIXTURE(ColladaStudio,
                  "a node's asset holds for the poses under it, and not for what they draw") {
    const Drawing drawing = draw(collada(
        "<unit meter='0.01'/>",
        node("a",
             "<asset><unit meter='1'/><up_axis>Z_UP</up_axis></asset>"
             "<translate>0 0 3</translate><instance_light url='#sun'/>" +
                 node("b", "<translate>0 4 0</translate>" + tri)),
        "<library_lights><light id='sun'><technique_common><directional><color>1 1 1</color>"
        "</directional></technique_common></light></library_lights>"));
    CHECK(near(drawing.corners.at("/a/b").at(2), {0, 3, -2}));
    CHECK(near(drawing.optics.at("/a/light").forward, {0, -1, 0}));
}

TEST_CASE_FIXTURE(ColladaStudio, "a morph controller draws its base mesh") {
    const Drawing drawing = draw(collada("", node("a", "<instance_controller url='#face'/>"), R"(
        <library_controllers><controller id="face"><morph source="#tri">
          <source id="t"><IDREF_array id="ta" count="1">tri</IDREF_array></source>
          <source id="w"><float_array id="wa" count="1">0</float_array></source>
          <targets><input semantic="MORPH_TARGET" source="#t"/>
            <input semantic="MORPH_WEIGHT" source="#w"/></targets>
        </morph></controller></library_controllers>)"));
    CHECK(near(drawing.corners.at("/a").at(2), {0, 0, 200}));
}

TEST_CASE_FIXTURE(ColladaStudio, "spaces and comments around numbers change nothing") {
    const std::string text =
        collada("<unit meter=' 0.01 '/><up_axis>\n Z_UP\n</up_axis>",
                node("a", "<translate>\n  0 <!-- y --> 0 100 </translate>" + tri));
    const Drawing drawing = draw(with(with(text, "<p>", "<p>\n\t"), ">0 0 0 100", ">  0 0 0 100"));
    CHECK(near(drawing.corners.at("/a").at(2), {0, 3, 0}));
}

TEST_CASE_FIXTURE(ColladaStudio, "faulty XML is an error that gives the line") {
    CHECK(refusal(write("torn.dae", "<COLLADA>\n<asset>\n</COLLADA>")) ==
          "its XML is faulty at line 3: Start-end tags mismatch");
}

TEST_CASE_FIXTURE(ColladaStudio, "a library with no scene shows its geometries") {
    const std::string text = collada("", "");
    const std::string library = text.substr(0, text.find("<library_visual_scenes>")) + "</COLLADA>";
    CHECK(draw(library).corners.at("/tri").size() == 3);
}

TEST_CASE_FIXTURE(ColladaStudio,
                  "instances that share only some materials each draw the whole geometry") {
    const std::string text = collada("",
                                     node("a", instance(bound("s", "m") + bound("t", "m"))) +
                                         node("b", instance(bound("s", "m") + bound("t", "x"))),
                                     material("<lambert/>"));
    const Drawing drawing = draw(
        with(with(text, "<triangles ", "<triangles material='s' "), "</mesh>",
             "<triangles material='t' count='1'><input semantic='VERTEX' source='#v' offset='0'/>"
             "<p>2 1 0</p></triangles></mesh>"));
    CHECK(near(drawing.corners.at("/b/m").at(0), {0, 0, 0}));
    CHECK(near(drawing.corners.at("/b/part").at(0), {0, 0, 200}));
}

TEST_CASE_FIXTURE(ColladaStudio,
                  "without normals a slight fold is smooth, and a sharp one is not") {
    const auto vertex_count = [&](const std::string& wing) {
        std::string text = collada("", node("a", tri));
        text = with(text, R"(count="9">0 0 0 100 0 0 0 0 200)",
                    R"(count="12">0 0 0 100 0 0 0 0 200 )" + wing);
        text = with(with(text, R"(count="3")", R"(count="4")"), R"(count="1")", R"(count="2")");
        return model(with(text, "<p>0 1 2", "<p>0 1 2 0 2 3")).meshes.at(0).vertices.size();
    };
    CHECK(vertex_count("-100 20 0") == 4);
    CHECK(vertex_count("-100 200 0") == 6);
}

TEST_CASE_FIXTURE(ColladaStudio, "each mode of transparency gives its opacity") {
    for (const auto& [mode, opacity] : {std::pair{"A_ONE", 0.2}, std::pair{"A_ZERO", 0.8},
                                        std::pair{"RGB_ONE", 0.3}, std::pair{"RGB_ZERO", 0.7}}) {
        const MaterialData glass =
            painted(std::string{"<phong><transparent opaque='"} + mode +
                    "'><color>0.6 0.6 0.6 0.4</color></transparent>"
                    "<transparency><float>0.5</float></transparency></phong>")
                .materials.at(0);
        CHECK(glass.base_color.a == Approx(opacity));
        CHECK(glass.alpha_mode == AlphaMode::blend);
    }
    CHECK(painted("<phong><transparency><float>0</float></transparency></phong>")
              .materials.at(0)
              .alpha_mode == AlphaMode::opaque);
}

TEST_CASE_FIXTURE(ColladaStudio, "each shader becomes a material of its kind") {
    const std::string glow = "<emission><color>1 0 0</color></emission>";
    const MaterialData flat = painted("<constant>" + glow + "</constant>").materials.at(0);
    CHECK(flat.unlit);
    CHECK(near(flat.base_color, {1, 0, 0}));
    const MaterialData matt = painted("<lambert>" + glow + "</lambert>").materials.at(0);
    CHECK(near(matt.emissive, {1, 0, 0}));
    CHECK(matt.roughness == 1);
    CHECK(painted("<phong><specular><color>1 1 1 1</color></specular>"
                  "<shininess><param ref='n'/></shininess></phong>",
                  "<newparam sid='n'><float>30</float></newparam>")
              .materials.at(0)
              .roughness == Approx(0.5));
}

TEST_CASE_FIXTURE(ColladaStudio, "a texture is found through the sampler of either version") {
    for (const std::string link : {"<source>face</source>", "<instance_image url='#i'/>"}) {
        const ModelData model = painted(
            "<lambert><diffuse><texture texture='look' texcoord='uv'><extra><technique>"
            "<repeatV>3</repeatV></technique></extra></texture></diffuse></lambert>",
            "<newparam sid='face'><surface><init_from>i</init_from></surface></newparam>"
            "<newparam sid='look'><sampler2D>" +
                link + "<wrap_s>CLAMP</wrap_s><wrap_t>MIRROR</wrap_t></sampler2D></newparam>");
        const TextureUse use = model.materials.at(0).base_color_texture.value();
        CHECK(model.textures.at(use.texture).pixels == std::vector<std::uint8_t>{16, 32, 48, 255});
        CHECK(use.wrap_u == TextureWrap::clamp);
        CHECK(use.wrap_v == TextureWrap::mirror);
        CHECK(use.transform * glm::vec3{1, 1, 1} == glm::vec2{1, 1});
        CHECK(use.transform * glm::vec3{1, 0, 1} == glm::vec2{1, -2});
    }
}

TEST_CASE_FIXTURE(ColladaStudio, "cameras of one name keep their own lenses, and start disabled") {
    const Drawing drawing = draw(collada(
        "<unit meter='0.01'/>",
        node("eye", "<lookat>0 300 400 0 0 0 0 1 0</lookat><instance_camera url='#wide'/>") +
            node("eye", "<instance_camera url='#plan'/>"),
        R"(<library_cameras>
        <camera id="wide"><optics><technique_common><perspective><xfov>90</xfov>
          <aspect_ratio>2</aspect_ratio><znear>10</znear><zfar>5000</zfar>
        </perspective></technique_common></optics></camera>
        <camera id="plan"><optics><technique_common><orthographic><ymag>150</ymag>
        </orthographic></technique_common></optics></camera></library_cameras>)"));
    const Drawing::Optic& wide = drawing.optics.at("/eye");
    CHECK(near(wide.position, {0, 3, 4}));
    CHECK(near(wide.forward, {0, -0.6F, -0.8F}));
    CHECK(wide.fields.at("field_of_view") == Approx(53.1301));
    CHECK(wide.fields.at("near_plane") == Approx(0.1));
    CHECK(wide.fields.at("far_plane") == Approx(50));
    CHECK(wide.fields.at("enabled") == 0);
    CHECK(drawing.optics.at("/eye_2").fields.at("orthographic_height") == Approx(3));
}

TEST_CASE_FIXTURE(ColladaStudio,
                  "a lamp that does not fade is as bright at the model as the file says") {
    const Drawing drawing = draw(collada(
        "<unit meter='0.01'/>",
        node("a", tri) +
            node("lamp", "<translate>50 400 100</translate><instance_light url='#l'/>"),
        "<library_lights><light id='l'><technique_common><spot><color>0.5 0.25 0</color>"
        "<falloff_angle>40</falloff_angle></spot></technique_common></light></library_lights>"));
    const Drawing::Optic& lamp = drawing.optics.at("/lamp");
    CHECK(lamp.kind == "spot");
    CHECK(near(lamp.color, {1, 0.5F, 0}));
    CHECK(lamp.fields.at("intensity") == Approx(0.5 * 4 * 4));
    CHECK(lamp.fields.at("cone_degrees") == 40);
}
