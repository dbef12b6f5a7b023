# Import drivers are declared here, so that they land in drivers/ under the module folder.
if not has_import
  subdir_done()
endif

graphics_driver = shared_module(
  'graphics',
  'graphics/driver.cpp',
  'graphics/materials.cpp',
  'graphics/meshes.cpp',
  'graphics/textures.cpp',
  name_prefix: '',
  dependencies: [import_dep, stb_image],
)
