# Import drivers are declared here, so that they land in drivers/ under the module folder.
if not has_import
  subdir_done()
endif

graphics_driver = shared_module(
  'graphics',
  'graphics/assimp_material.cpp',
  'graphics/assimp_optics.cpp',
  'graphics/classic_material.cpp',
  'graphics/collada_materials.cpp',
  'graphics/collada_optics.cpp',
  'graphics/driver.cpp',
  'graphics/gltf_material.cpp',
  'graphics/gltf_optics.cpp',
  'graphics/materials.cpp',
  'graphics/meshes.cpp',
  'graphics/mtl_materials.cpp',
  'graphics/optics.cpp',
  'graphics/pictures.cpp',
  'graphics/textures.cpp',
  dependencies: [import_dep, stb],
  kwargs: installed_driver,
)

animation_driver = shared_module(
  'animation',
  'animation/bending.cpp',
  'animation/collada.cpp',
  'animation/collada_controllers.cpp',
  'animation/collada_curve.cpp',
  'animation/driver.cpp',
  'animation/fbx_shapes.cpp',
  'animation/fitting.cpp',
  'animation/from_assimp.cpp',
  'animation/gltf.cpp',
  'animation/rig.cpp',
  dependencies: import_dep,
  kwargs: installed_driver,
)

physics_driver = []
if has_physics
  physics_driver = shared_module(
    'physics',
    'physics/collada_bodies.cpp',
    'physics/collada_constraints.cpp',
    'physics/collada_shapes.cpp',
    'physics/driver.cpp',
    'physics/named_meshes.cpp',
    'physics/outfitter.cpp',
    dependencies: import_dep,
    kwargs: installed_driver,
  )
endif
