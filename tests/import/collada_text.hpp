#pragma once

#include <string>

namespace troupe::test {

/// A COLLADA file whose nodes can draw "#tri": the origin, (100, 0, 0) and (0, 0, 200).
inline std::string collada(const std::string& asset, const std::string& nodes,
                           const std::string& libraries = "") {
    return R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset>)" + asset + "</asset>" +
           libraries + R"(
      <library_geometries><geometry id="tri"><mesh>
        <source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 0 200</float_array>
          <technique_common><accessor source="#a" count="3" stride="3">
            <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
          </accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
      </mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="s">)" +
           nodes + R"(</visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

inline const std::string tri = R"(<instance_geometry url="#tri"/>)";

}  // namespace troupe::test
