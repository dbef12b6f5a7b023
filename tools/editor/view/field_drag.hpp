#pragma once

#include "figures.hpp"
#include "session.hpp"

namespace troupe::editor {

/// A drag of a field's handle. Like a `Manipulation`, it changes only the authored actor until
/// `commit`, and without a commit the value is put back.
class FieldDrag {
public:
    FieldDrag(Session& session, FieldHandle handle);
    FieldDrag(const FieldDrag&) = delete;
    FieldDrag& operator=(const FieldDrag&) = delete;
    ~FieldDrag() { show(before_); }

    /// A value that the actor refuses is passed over.
    void drag_to(glm::vec2 pixel, bool snaps);
    void commit();
    /// Such as "Radar.radius 4.5".
    [[nodiscard]] std::string caption() const;

private:
    bool show(const Value& value) noexcept;

    Session& session_;
    FieldHandle handle_;
    Value before_;
    Value now_;
};

}  // namespace troupe::editor
