has_import = (
  assimp.found() and draco.found() and stb.found() and pugixml.found() and tinygltf.found()
)
if not has_import
  subdir_done()
endif

import_lib = shared_library(
  'troupe-import',
  'bake.cpp',
  'collada_document.cpp',
  'collada_source.cpp',
  'collada_transforms.cpp',
  'collada_xml.cpp',
  'driver_library.cpp',
  'fbx_binds.cpp',
  'fbx_objects.cpp',
  'fbx_pivots.cpp',
  'fbx_records.cpp',
  'gltf_accessors.cpp',
  'gltf_draco.cpp',
  'gltf_instances.cpp',
  'gltf_scene.cpp',
  'gltf_source.cpp',
  'json_text.cpp',
  'names.cpp',
  'node_tree.cpp',
  'picture_file.cpp',
  'polygons.cpp',
  'pose.cpp',
  'process_linux.cpp',
  'progress.cpp',
  'source_files.cpp',
  'source_scene.cpp',
  'tidy_files.cpp',
  # Draco comes last, since it exports its own copies of TinyGLTF and stb, of other versions.
  dependencies: [assets_dep, assimp, nlohmann_json, pugixml, tinygltf, fmt, stb, draco],
  include_directories: private_headers,
  kwargs: installed_library,
)

# For the importer and its drivers alone: a running world never links Assimp.
import_dep = declare_dependency(
  link_with: import_lib,
  dependencies: [assets_dep, assimp, fmt, pugixml, tinygltf],
  include_directories: private_headers,
)
importer_main = files('main.cpp')
