#include <troupe/physics/saved_state.hpp>

namespace troupe::physics {

void Stance::describe(StructType<Stance>& type) {
    type.name("PhysicsStance").field("at", &Stance::position).field("turn", &Stance::rotation);
}

void MeshSource::describe(StructType<MeshSource>& type) {
    type.name("MeshSource").field("file", &MeshSource::file).field("part", &MeshSource::part);
}

void ContactPoint::describe(StructType<ContactPoint>& type) {
    type.name("PhysicsPoint")
        .field("arm", &ContactPoint::arm)
        .field("impulse", &ContactPoint::impulse);
}

void ContactPatch::describe(StructType<ContactPatch>& type) {
    type.name("PhysicsPatch")
        .field("other", &ContactPatch::other)
        .field("normal", &ContactPatch::normal)
        .field("friction", &ContactPatch::friction)
        .field("drag", &ContactPatch::drag)
        .field("torque", &ContactPatch::torque)
        .field("points", &ContactPatch::points);
}

void HeldMemory::describe(StructType<HeldMemory>& type) {
    type.name("HeldMemory")
        .field("target", &HeldMemory::target)
        .field("is_light", &HeldMemory::is_light);
}

void BodyMemory::describe(StructType<BodyMemory>& type) {
    type.name("BodyMemory")
        .field("frame", &BodyMemory::frame)
        .field("seen", &BodyMemory::seen)
        .field("measure", &BodyMemory::measure)
        .field("contacts", &BodyMemory::contacts)
        .field("rested", &BodyMemory::rested)
        .field("asleep", &BodyMemory::asleep)
        .field("links", &BodyMemory::links)
        .field("pull", &BodyMemory::pull)
        .field("teleported", &BodyMemory::teleported)
        .field("lost", &BodyMemory::lost);
}

}  // namespace troupe::physics
