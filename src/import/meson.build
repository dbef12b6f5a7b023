has_import = (
  assimp.found() and draco.found() and meshoptimizer.found() and pugixml.found() and tinygltf.found()
)
if not has_import
  subdir_done()
endif

import_lib = shared_library(
  'troupe-import',
  'collada/document.cpp',
  'collada/source.cpp',
  'collada/transforms.cpp',
  'collada/xml.cpp',
  'fbx/binds.cpp',
  'fbx/objects.cpp',
  'fbx/pivots.cpp',
  'fbx/records.cpp',
  'gltf/accessors.cpp',
  'gltf/draco.cpp',
  'gltf/instances.cpp',
  'gltf/meshopt.cpp',
  'gltf/scene.cpp',
  'gltf/source.cpp',
  'levels/difference.cpp',
  'levels/levels.cpp',
  'levels/surface.cpp',
  'model/names.cpp',
  'model/node_tree.cpp',
  'model/polygons.cpp',
  'model/pose.cpp',
  'process/bake.cpp',
  'process/driver_library.cpp',
  'process/progress.cpp',
  'source/json_text.cpp',
  'source/source_files.cpp',
  'source/source_scene.cpp',
  'source/tidy_files.cpp',
  # Draco comes last, since it exports its own copies of TinyGLTF and stb, of other versions.
  dependencies: [
    assets_internal, assimp, boost, meshoptimizer, nlohmann_json, pugixml, tinygltf, fmt, stb, draco,
  ],
  kwargs: installed_library,
)

# For the importer and its drivers alone: a running world never links Assimp.
import_dep = declare_dependency(
  link_with: import_lib,
  dependencies: [assets_internal, assimp, fmt, pugixml, tinygltf],
  include_directories: '.',
)
importer_main = files('process/main.cpp')
