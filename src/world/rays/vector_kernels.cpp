#include <array>
#include <utility>

#include "world/rays/kernels.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/rays/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holmgang::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 8> reals;
constexpr hn::RebindToSigned<decltype(reals)> integers;
using Reals = hn::Vec<decltype(reals)>;

struct Vectors {
  Reals x, y, z;
};

HWY_INLINE Reals all(float value) { return hn::Set(reals, value); }
HWY_INLINE Vectors all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE Reals dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

HWY_INLINE auto inside(const SolidFromEye& seen, Reals along, const Vectors& across, Reals share) {
  const Vectors offset{all(seen.across.x) + across.x * share, all(seen.across.y) + across.y * share,
                       all(seen.across.z) + across.z * share};
  const Reals s = all(seen.along) + along * share;
  return dot(offset, offset) <= (all(seen.solid.a) * s + all(seen.solid.b)) * s + all(seen.solid.c);
}

HWY_INLINE auto blocks(const SolidFromEye& seen, const Vectors& span) {
  const Vectors axis = all(seen.solid.axis);
  const Reals tiny = all(SolidFromEye::tiny);
  const Reals along = dot(span, axis);
  const Vectors across{span.x - axis.x * along, span.y - axis.y * along, span.z - axis.z * along};
  const Reals inverse = all(1) / hn::IfThenElse(hn::Abs(along) < tiny, tiny, along);
  const Reals at_base = all(-seen.along) * inverse;
  const Reals at_end = all(seen.solid.length - seen.along) * inverse;
  const Reals first = hn::Max(hn::Min(at_base, at_end), all(0));
  const Reals last = hn::Min(hn::Max(at_base, at_end), all(1));
  const Reals curvature = dot(across, across) - all(seen.solid.a) * along * along;
  const Reals approach = all(seen.half_slope()) * along - dot(all(seen.across), across);
  const Reals deepest =
      hn::IfThenElse(curvature > tiny, hn::Min(hn::Max(approach / curvature, first), last), first);
  return hn::And(first <= last,
                 hn::Or(inside(seen, along, across, deepest), inside(seen, along, across, last)));
}

/// For a run of occluders: the rays that pass each one's cylinder.
struct Shadows {
  static constexpr int count = 16;

  std::array<std::int32_t, count> first, last;
  std::array<float, count> nearest, least_slope, greatest_slope;
};

HWY_INLINE void cast_shadows(Sectors sectors, const Occluders& occluders, int start, Shadows& shadows) {
  const auto sector = [](Reals angle) HWY_ATTR {
    return hn::ConvertTo(integers, hn::Min(hn::Max((angle + all(2)) * all(Sectors::count / 4.F), all(0)),
                                           all(Sectors::count - 1.F)));
  };
  for (int k = 0; k < Shadows::count; k += static_cast<int>(hn::Lanes(reals))) {
    const auto load = [&](const float* values) HWY_ATTR { return hn::LoadU(reals, values + start + k); };
    const Reals nearest = hn::Max(load(occluders.distance) - load(occluders.radius), all(0));
    const Reals over_near = all(1) / hn::Max(nearest, all(no_distance));
    const Reals over_far = all(1) / (load(occluders.distance) + load(occluders.radius));
    const Reals angle = load(occluders.angle);
    const Reals width = load(occluders.radius) * over_near * all(Sectors::per_radian);
    const Reals half_width = hn::IfThenElse(hn::Abs(angle) + width > all(2), all(4), width);
    hn::StoreU(nearest, reals, &shadows.nearest[k]);
    hn::StoreU(hn::Min(load(occluders.low) * over_near, load(occluders.low) * over_far), reals,
               &shadows.least_slope[k]);
    hn::StoreU(hn::Max(load(occluders.high) * over_near, load(occluders.high) * over_far), reals,
               &shadows.greatest_slope[k]);
    hn::StoreU(hn::GatherIndex(integers, sectors.starts, sector(angle - half_width)), integers,
               &shadows.first[k]);
    hn::StoreU(hn::GatherIndex(integers, sectors.starts + 1, sector(angle + half_width)), integers,
               &shadows.last[k]);
  }
}

/// Some neighbouring rays, of which those in `exposed` pass an occluder's cylinder.
struct Group {
  int occluder, first;
  std::array<std::uint8_t, 8> exposed;  ///< One bit for each. Highway may touch eight bytes.
};

HWY_INLINE void test_groups(const RayBundle& rays, Vec3 eye, const Occluders& occluders, const Group* groups,
                            int count) {
  for (const Group* group = groups; group != groups + count; ++group) {
    const int i = group->first;
    const Vectors span{hn::LoadU(reals, rays.x + i), hn::LoadU(reals, rays.y + i),
                       hn::LoadU(reals, rays.z + i)};
    const auto blocked = hn::And(hn::LoadMaskBits(reals, group->exposed.data()),
                                 blocks(SolidFromEye(*occluders.solid[group->occluder], eye), span));
    hn::StoreU(hn::IfThenElse(blocked, all(-1), hn::LoadU(reals, rays.reach + i)), reals, rays.reach + i);
  }
}

/// Groups that need the exact test are queued. Deciding group by group would be a branch that the processor
/// cannot predict, and that costs as much as the test.
void occlude(const RayBundle& rays, Sectors sectors, Vec3 eye, const Occluders& occluders) {
  constexpr int queue_length = 32;
  std::array<Group, queue_length + 1> queue{};
  int queued = 0;
  Shadows shadows{};
  for (int occluder = 0; occluder < occluders.count; ++occluder) {
    const int k = occluder % Shadows::count;
    if (k == 0) cast_shadows(sectors, occluders, occluder, shadows);
    for (int i = shadows.first[k]; i < shadows.last[k]; i += static_cast<int>(hn::Lanes(reals))) {
      const Reals slope = hn::LoadU(reals, rays.slope + i);
      const auto passing = hn::Iota(integers, 0) < hn::Set(integers, shadows.last[k] - i);
      const auto own = hn::LoadU(integers, rays.target + i) == hn::Set(integers, occluders.object[occluder]);
      const auto level =
          hn::And(slope >= all(shadows.least_slope[k]), slope <= all(shadows.greatest_slope[k]));
      const auto far_enough = hn::LoadU(reals, rays.reach + i) >= all(shadows.nearest[k]);
      const auto exposed =
          hn::And(hn::RebindMask(reals, hn::AndNot(own, passing)), hn::And(level, far_enough));
      Group& group = queue[queued];
      group.occluder = occluder;
      group.first = i;
      hn::StoreMaskBits(reals, exposed, group.exposed.data());
      queued += hn::AllFalse(reals, exposed) ? 0 : 1;
      if (queued == queue_length) test_groups(rays, eye, occluders, queue.data(), std::exchange(queued, 0));
    }
  }
  test_groups(rays, eye, occluders, queue.data(), queued);
}

bool above_ceilings(const Survey& survey) {
  const int lanes = static_cast<int>(hn::Lanes(reals));
  for (int first = 0; first < survey.samples; first += lanes) {
    const Reals sample = hn::ConvertTo(reals, hn::Min(hn::Iota(integers, 0) + hn::Set(integers, first),
                                                      hn::Set(integers, survey.samples - 1)));
    const auto column = hn::ConvertTo(integers, all(survey.first.x) + all(survey.step.x) * sample);
    const auto row = hn::ConvertTo(integers, all(survey.first.z) + all(survey.step.z) * sample);
    const Reals ceiling =
        hn::GatherIndex(reals, survey.ceilings, row * hn::Set(integers, survey.columns) + column);
    if (!hn::AllFalse(reals, all(survey.first.y) + all(survey.step.y) * sample < ceiling)) return false;
  }
  return true;
}

bool above_ground(const Heights& heights, const Crossings& crossings) {
  const int lanes = static_cast<int>(hn::Lanes(reals));
  const auto steps = hn::Iota(integers, 0);
  for (int first = crossings.first_line; first <= crossings.last_line; first += lanes) {
    const auto line = hn::Min(hn::Set(integers, first) + steps, hn::Set(integers, crossings.last_line));
    const Reals travelled = hn::ConvertTo(reals, line) - all(crossings.start_line);
    const Reals along = all(crossings.start_along) + travelled * all(crossings.along_per_line);
    const auto edge = hn::ConvertTo(integers, along);
    const auto unclamped =
        line * hn::Set(integers, crossings.line_stride) + edge * hn::Set(integers, crossings.along_stride);
    const auto index = hn::Clamp(unclamped, hn::Zero(integers),
                                 hn::Set(integers, heights.last_index - crossings.along_stride));
    const Reals before = hn::GatherIndex(reals, heights.values, index);
    const Reals after = hn::GatherIndex(reals, heights.values + crossings.along_stride, index);
    const Reals ground = before + (after - before) * (along - hn::ConvertTo(reals, edge));
    if (!hn::AllFalse(reals, all(crossings.start_y) + travelled * all(crossings.y_per_line) < ground))
      return false;
  }
  return true;
}

RayKernels kernels() { return {occlude, above_ground, above_ceilings, hwy::TargetName(HWY_TARGET)}; }

}  // namespace
}  // namespace holmgang::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holmgang {

HWY_EXPORT(kernels);

RayKernels vector_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace holmgang
#endif
