#pragma once

#include <sightline/adapters/box2d_options.hpp>
#include <sightline/adapters/detail/body_form.hpp>
#include <sightline/scene/detail/access.hpp>

#include <cstdint>
#include <utility>

namespace sightline::detail {

/// The bodies of a scene that follow a physics world, whatever the engine.
///
/// The scene may be replaced by an earlier copy of itself, in which an id means another body or none. So each body is
/// marked in the scene with the twin and the shape that it was made from, and nothing else about it is taken on trust.
template <typename T>
class MirroredBodies {
 public:
  /// What is kept for one body of the physics world.
  struct Twin {
    std::uint64_t serial = 0;   ///< No other twin has it.
    std::uint64_t version = 0;  ///< Of its shape.
    BodyId id{};
    BodyForm<T> form{};
    std::uint64_t moved_frame = 0;  ///< When it last moved, if it is static.
  };

  /// `skin` is the engine's, and counts if the options ask for it.
  MirroredBodies(Scene<T>& scene, const Box2dOptions<T>& options, float skin)
      : scene_(&scene), tolerance_(options.circle_tolerance), skin_(options.skin ? static_cast<T>(skin) : 0) {}

  /// Why nothing can be mirrored, or ok.
  Status status() const { return first_error(scene_->status(), validate_tolerance(tolerance_)); }

  /// Whether the scene was assigned to since the last `drop_strays`.
  bool is_scene_replaced() const { return store().identity() != last_scene_; }

  Twin new_twin() { return {++last_number_, last_number_}; }

  void set_form(Twin& twin, const BodyForm<T>& form) {
    if (form == twin.form) return;
    twin.form = BodyForm<T>(form);
    twin.version = ++last_number_;
  }

  /// The serial of the twin that a body was made for, or 0 if it is not ours.
  std::uint64_t serial_of(BodyId id) const {
    const Provenance provenance = scene_->contains(id) ? store().provenance(id.index) : Provenance{};
    return provenance.maker == identity_.value() ? provenance.source : 0;
  }

  /// Whether the twin's id names its own body in the scene as it now is.
  bool is_in_scene(const Twin& twin) const { return serial_of(twin.id) == twin.serial; }

  /// If the scene has been replaced, removes those of our bodies for which `has_twin(id)` fails.
  template <typename HasTwin>
  void drop_strays(const HasTwin& has_twin) {
    if (!is_scene_replaced()) return;
    store().for_each_body([&](Index body) {
      if (store().provenance(body).maker == identity_.value() && !has_twin(store().id_of(body)))
        scene_->remove(store().id_of(body));
    });
    last_scene_ = store().identity();
  }

  /// Brings a twin's body up to date. `pose` is Box2D's, with a position p and a rotation q.
  /// A body that the scene refuses is taken out, to be tried again in the next frame.
  template <typename Pose>
  Status update(Twin& twin, const Pose& pose, bool is_enabled) {
    if (!twin.form.blocks_anything()) {
      remove(twin);
      return Status::ok;
    }
    const Transform<T> transform{{static_cast<T>(pose.p.x), static_cast<T>(pose.p.y)},
                                 {static_cast<T>(pose.q.c), static_cast<T>(pose.q.s)}};
    const bool is_present = is_in_scene(twin);
    const bool is_new = !is_present || store().provenance(twin.id.index).version != twin.version;
    Status status = is_new ? shape(twin, is_present) : Status::ok;
    if (status == Status::ok && transform != *scene_->transform(twin.id)) {
      status = scene_->set_transform(twin.id, transform);
      if (!is_new && twin.form.is_static()) note_move(twin);
    }
    if (status != Status::ok) {
      remove(twin);
      return status;
    }
    has_new_statics_ = has_new_statics_ || (is_new && twin.form.is_static());
    return scene_->set_enabled(twin.id, is_enabled);
  }

  void remove(Twin& twin) {
    if (is_in_scene(twin)) scene_->remove(twin.id);
    twin.id = {};
  }

  void take_in_new_bodies() {
    if (std::exchange(has_new_statics_, false)) scene_->optimize();
  }

  /// A static body that is moved in every frame is better left loose, so a move counts once the body is at rest.
  void end_frame() {
    has_new_statics_ = has_new_statics_ || stopped_count_ > 0;
    take_in_new_bodies();
    stopped_count_ = std::exchange(moved_count_, 0);
    ++frame_;
  }

 private:
  void note_move(Twin& twin) {
    const std::uint64_t last = std::exchange(twin.moved_frame, frame_);
    moved_count_ += std::size_t{last != frame_};
    stopped_count_ -= std::size_t{last + 1 == frame_};
  }

  Status shape(Twin& twin, bool is_present) {
    if (!is_present) twin.id = {};
    return SceneAccess::mirror<T>(*scene_, twin.id, twin.form.parts(skin_, tolerance_), !twin.form.is_static(),
                                  {identity_.value(), twin.serial, twin.version});
  }

  const SceneStore<T>& store() const { return SceneAccess::store(*scene_); }

  Scene<T>* scene_;
  T tolerance_;
  T skin_;
  SceneIdentity identity_;
  std::uint64_t last_scene_ = 0;
  std::uint64_t last_number_ = 0;
  std::uint64_t frame_ = 2;        ///< So that frame 0, which stands for never, is not the last one.
  std::size_t moved_count_ = 0;    ///< Of the static bodies that have moved in this frame.
  std::size_t stopped_count_ = 0;  ///< Of those that moved in the last frame, and not yet in this one.
  bool has_new_statics_ = false;
};

}  // namespace sightline::detail
