# Import drivers are declared here, so that they land in drivers/ under the module folder.
if not has_import
  subdir_done()
endif

graphics_driver = shared_module(
  'graphics',
  '../../import/drivers/graphics/assimp_material.cpp',
  '../../import/drivers/graphics/assimp_optics.cpp',
  '../../import/drivers/graphics/classic_material.cpp',
  '../../import/drivers/graphics/collada_materials.cpp',
  '../../import/drivers/graphics/collada_optics.cpp',
  '../../import/drivers/graphics/driver.cpp',
  '../../import/drivers/graphics/gltf_material.cpp',
  '../../import/drivers/graphics/gltf_optics.cpp',
  '../../import/drivers/graphics/materials.cpp',
  '../../import/drivers/graphics/meshes.cpp',
  '../../import/drivers/graphics/mtl_materials.cpp',
  '../../import/drivers/graphics/optics.cpp',
  '../../import/drivers/graphics/pictures.cpp',
  '../../import/drivers/graphics/textures.cpp',
  dependencies: import_dep,
  kwargs: installed_driver,
)

animation_driver = shared_module(
  'animation',
  '../../import/drivers/animation/bending.cpp',
  '../../import/drivers/animation/collada.cpp',
  '../../import/drivers/animation/collada_controllers.cpp',
  '../../import/drivers/animation/collada_curve.cpp',
  '../../import/drivers/animation/driver.cpp',
  '../../import/drivers/animation/fbx_curve.cpp',
  '../../import/drivers/animation/fbx_motion.cpp',
  '../../import/drivers/animation/fbx_shapes.cpp',
  '../../import/drivers/animation/fitting.cpp',
  '../../import/drivers/animation/from_assimp.cpp',
  '../../import/drivers/animation/gltf.cpp',
  '../../import/drivers/animation/rig.cpp',
  dependencies: import_dep,
  kwargs: installed_driver,
)

physics_driver = []
if has_physics
  physics_driver = shared_module(
    'physics',
    '../../import/drivers/physics/collada_bodies.cpp',
    '../../import/drivers/physics/collada_constraints.cpp',
    '../../import/drivers/physics/collada_shapes.cpp',
    '../../import/drivers/physics/driver.cpp',
    '../../import/drivers/physics/named_meshes.cpp',
    '../../import/drivers/physics/shape_builder.cpp',
    dependencies: import_dep,
    kwargs: installed_driver,
  )
endif
