// OpenSceneGraph's viewer, embedded and on one thread. Debian builds it for the fixed-function
// pipeline, so in a core context each of its draws would also raise an error.

#include "../field.hpp"
#include "legacy_context.hpp"
#include "peers.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

namespace troupe::benchmark {
namespace {

osg::ref_ptr<osg::Geometry> geometry_of(const MeshData& mesh) {
    const osg::ref_ptr positions{new osg::Vec3Array};
    const osg::ref_ptr colors{new osg::Vec3Array};
    for (const Vertex& vertex : mesh.vertices) {
        positions->push_back({vertex.position.x, vertex.position.y, vertex.position.z});
        colors->push_back({vertex.color.r, vertex.color.g, vertex.color.b});
    }
    osg::ref_ptr geometry{new osg::Geometry};
    geometry->setDataVariance(osg::Object::STATIC);
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setUseVertexArrayObject(true);
    geometry->setVertexArray(positions);
    geometry->setColorArray(colors, osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(
        new osg::DrawElementsUShort{GL_TRIANGLES, mesh.indices.begin(), mesh.indices.end()});
    // Giving each shape its own state set makes OSG draw the instances of one shape consecutively.
    geometry->getOrCreateStateSet();
    return geometry;
}

class InViewer : public FieldRenderer {
public:
    InViewer(const Field& field, const View& view) : field_{field}, context_{view.framebuffer} {
        std::vector<osg::ref_ptr<osg::Geometry>> shapes;
        for (const MeshData& mesh : Field::meshes()) {
            shapes.push_back(geometry_of(mesh));
        }
        const osg::ref_ptr root{new osg::Group};
        root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
        for (std::size_t gem = 0; gem < field.size(); ++gem) {
            gems_.push_back(new osg::MatrixTransform);
            gems_.back()->addChild(shapes[Field::shape_of(gem)]);
            root->addChild(gems_.back());
        }
        const glm::ivec2 size = view.framebuffer.size;
        viewer_.setUpViewerAsEmbeddedInWindow(0, 0, size.x, size.y)
            ->setDefaultFboId(context_.framebuffer());
        viewer_.setSceneData(root);
        osg::Camera& camera = *viewer_.getCamera();
        camera.setClearColor({0, 0, 0, 1});
        camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        camera.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
        camera.setProjectionMatrix(osg::Matrixf{glm::value_ptr(view.projection)});
        camera.setViewMatrix(osg::Matrixf{glm::value_ptr(glm::inverse(view.pose))});
        viewer_.realize();
    }

    void frame(std::span<const std::uint32_t> moving, const Poses& poses) override {
        for (const std::uint32_t gem : moving) {
            const glm::vec3 p = field_.position(gem, poses);
            const glm::quat q = poses.rotation(gem);
            osg::Matrix matrix{osg::Quat{q.x, q.y, q.z, q.w}};
            matrix.setTrans(p.x, p.y, p.z);
            gems_[gem]->setMatrix(matrix);
        }
        viewer_.frame();
    }

private:
    const Field& field_;
    LegacyContext context_;
    osgViewer::Viewer viewer_;
    std::vector<osg::MatrixTransform*> gems_;
};

}  // namespace

FieldRendererFactory osg_field_renderer() {
    return [](const Field& field, const View& view) -> std::unique_ptr<FieldRenderer> {
        return std::make_unique<InViewer>(field, view);
    };
}

}  // namespace troupe::benchmark
