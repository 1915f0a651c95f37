#include <array>
#include <utility>

#include "world/prefetch.hpp"
#include "world/rays/kernels.hpp"
#include "world/rays/solid_from_eye.hpp"

// Highway includes this file once for each instruction set, and once for none.
#ifndef HWY_COMPILE_ALL_ATTAINABLE
#define HWY_COMPILE_ALL_ATTAINABLE
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/rays/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "world/rays/fan_kernels.hpp"
#include "world/rays/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace holmgang::HWY_NAMESPACE {
namespace {

unsigned touch(const ObjectIndex::Outlines& outlines, int first, const Segment& segment) {
  const Reals per_metre = all(segment.per_metre);
  const Reals along_x = all(segment.span.x) * per_metre;
  const Reals along_z = all(segment.span.z) * per_metre;
  unsigned touched = 0;
  for (int lane = 0; lane < most_lanes; lane += lanes) {
    const int i = first + lane;
    const Reals x = load(&outlines.x[i]) - all(segment.from.x);
    const Reals z = load(&outlines.z[i]) - all(segment.from.z);
    // The shares of the segment between which it is abreast of the circle, and its heights there.
    const Reals whole = load(&outlines.whole[i]);
    const Reals abreast = along_x * x + along_z * z;
    const Reals entering = hn::Max((abreast - whole) * per_metre, all(0.F));
    const Reals leaving = hn::Min((abreast + whole) * per_metre, all(1.F));
    const Reals rise = all(segment.span.y);
    const Reals low = all(segment.from.y) + hn::Min(rise * entering, rise * leaving);
    const Reals high = all(segment.from.y) + hn::Max(rise * entering, rise * leaving);
    const Reals radius = hn::IfThenElse(high >= load(&outlines.waist[i]), whole, load(&outlines.stem[i]));
    const Mask in_line = hn::Abs(along_x * z - along_z * x) <= radius;
    touched |= bits_of(hn::And(in_line, hn::And(entering <= leaving, low <= load(&outlines.top[i])))) << lane;
  }
  return touched;
}

/// A point as an eye has it, by the operations of Eye::covers.
struct FromEye {
  Reals ahead, aside, squared_distance, beyond_edge;
};

HWY_INLINE FromEye from_eye(const Eye& eye, Reals x, Reals z) {
  const Reals ahead = all(eye.forward().x) * x + all(eye.forward().y) * z;
  const Reals aside = all(eye.forward().x) * z - all(eye.forward().y) * x;
  return {ahead, aside, x * x + z * z, all(eye.edge().x) * hn::Abs(aside) - all(eye.edge().y) * ahead};
}

void gather(const ObjectIndex::Outlines& outlines, std::span<const ObjectIndex::Run> runs, const Eye& given,
            float low, float high, Nearby& nearby) {
  const Eye eye = given;  // Stores cannot change a copy, so it stays in registers.
  int count = 0;
  for (const auto [first, after] : runs) {
    count += after - first;
    prefetch(first, after, outlines.x, outlines.z, outlines.stem, outlines.whole, outlines.bottom,
             outlines.waist, outlines.top);
  }
  make_room(count, nearby.entry, nearby.x, nearby.z, nearby.radius);
  count = 0;
  for (const auto [first, after] : runs) {
    for (int i = first; i < after; i += lanes) {
      const Reals x = load(&outlines.x[i]) - all(eye.position().x);
      const Reals z = load(&outlines.z[i]) - all(eye.position().z);
      const Reals radius = hn::IfThenElse(all(high) >= load(&outlines.waist[i]), load(&outlines.whole[i]),
                                          load(&outlines.stem[i]));
      const Reals reach = all(eye.range()) + radius;
      const FromEye centre = from_eye(eye, x, z);
      const Mask level = hn::And(all(low) <= load(&outlines.top[i]), all(high) >= load(&outlines.bottom[i]));
      const Mask kept =
          hn::And(hn::And(below(counting_from(i), after), level),
                  hn::And(centre.squared_distance <= reach * reach, centre.beyond_edge <= radius));
      store(counting_from(i), kept, &nearby.entry[count]);
      store(x, kept, &nearby.x[count]);
      store(z, kept, &nearby.z[count]);
      store(radius, kept, &nearby.radius[count]);
      count += count_of(kept);
    }
  }
  nearby.count = count;
}

/// Close to the angle from straight ahead in quarter turns, for far less work.
HWY_INLINE Reals pseudo_angle(Reals ahead, Reals aside) {
  const Reals t = (hn::Abs(ahead) - hn::Abs(aside)) / (hn::Abs(ahead) + hn::Abs(aside) + all(1e-20F));
  const Reals from_side = all(0.5F) + t * (all(0.623F) - all(0.123F) * t * t);
  return hn::CopySign(all(1.F) - hn::CopySign(from_side, ahead), aside);
}

void locate(const Nearby& nearby, const Eye& given, Bearings& bearings) {
  constexpr float most_pseudo_angle_per_radian = 0.67F;
  constexpr float hair = 1e-6F;
  const Eye eye = given;
  make_room(nearby.count, bearings.sector, bearings.first_sector, bearings.last_sector, bearings.ring,
            bearings.per_metre);
  const Reals half_view = hn::Max(pseudo_angle(all(eye.edge().x), all(std::abs(eye.edge().y))), all(hair));
  const Reals per_angle = all(sector_count / 2.F) / half_view;
  const auto sector_of = [&](Reals angle) HWY_ATTR {
    return hn::ConvertTo(integers, clamp((angle + half_view) * per_angle, all(0.F), all(sector_count - 1.F)));
  };
  const Reals rings_per_metre = all(ring_count / std::max(eye.range(), hair));
  for (int i = 0; i < nearby.count; i += lanes) {
    const FromEye centre = from_eye(eye, load(&nearby.x[i]), load(&nearby.z[i]));
    const Reals radius = load(&nearby.radius[i]);
    const Reals distance = hn::Sqrt(centre.squared_distance);
    const Reals nearest = hn::Max(distance - radius, all(hair * hair));
    const Reals angle = pseudo_angle(centre.ahead, centre.aside);
    // A little more than half of what the circle spans. One that may cross the seam behind takes everything.
    const Reals width = radius / nearest * all(most_pseudo_angle_per_radian);
    const Reals half_width = hn::IfThenElse(hn::Abs(angle) + width > all(2.F), all(4.F), width);
    const Mask covered =
        hn::And(centre.squared_distance <= all(eye.range() * eye.range()), centre.beyond_edge <= all(0.F));
    store(hn::IfThenElse(hn::RebindMask(integers, covered), sector_of(angle), all(sector_count)),
          &bearings.sector[i]);
    store(sector_of(angle - half_width), &bearings.first_sector[i]);
    store(sector_of(angle + half_width), &bearings.last_sector[i]);
    store(hn::ConvertTo(integers, hn::Min(nearest * rings_per_metre, all(ring_count - 1.F))),
          &bearings.ring[i]);
    store(all(1.F) / hn::Max(distance, all(hair)), &bearings.per_metre[i]);
  }
}

/// SolidFromEye::blocks. An upright solid spares the terms that are zero.
template <bool Upright>
HWY_INLINE Mask blocks(const Solid& solid, Vec3 eye, const Vectors& span) {
  Reals along = span.y;
  Vectors across = span;
  float eye_along = eye.y - solid.base.y;
  Vectors eye_across = all(eye - solid.base);
  if constexpr (!Upright) {
    const SolidFromEye seen(solid, eye);
    const Vectors axis = all(solid.axis);
    along = dot(span, axis);
    across = {span.x - axis.x * along, span.y - axis.y * along, span.z - axis.z * along};
    eye_along = seen.along;
    eye_across = all(seen.across);
  }
  const auto product = [](const Vectors& a, const Vectors& b)
                           HWY_ATTR { return Upright ? a.x * b.x + a.z * b.z : dot(a, b); };
  const auto inside = [&](Reals share) HWY_ATTR {
    const Vectors offset{eye_across.x + across.x * share, eye_across.y + across.y * share,
                         eye_across.z + across.z * share};
    const Reals s = all(eye_along) + along * share;
    return product(offset, offset) <= (all(solid.a) * s + all(solid.b)) * s + all(solid.c);
  };
  const Reals tiny = all(SolidFromEye::tiny);
  const Reals inverse = all(1.F) / hn::IfThenElse(hn::Abs(along) < tiny, tiny, along);
  const Reals at_base = all(-eye_along) * inverse;
  const Reals at_end = all(solid.length - eye_along) * inverse;
  const Reals first = hn::Max(hn::Min(at_base, at_end), all(0.F));
  const Reals last = hn::Min(hn::Max(at_base, at_end), all(1.F));
  const Reals curvature = product(across, across) - all(solid.a) * along * along;
  const Reals approach = all(solid.a * eye_along + solid.b / 2) * along - product(eye_across, across);
  const Reals deepest = hn::IfThenElse(curvature > tiny, clamp(approach / curvature, first, last), first);
  return hn::And(first <= last, hn::Or(inside(deepest), inside(last)));
}

/// One vector of rays, of which some pass through the cylinder around a solid.
struct Encounter {
  const BoundedSolid* part;
  int first_ray, circle;
};

HWY_INLINE Mask look_for(int circle, const std::int32_t* ids) {
  return hn::RebindMask(reals, hn::ShiftRight<1>(load(ids)) == all(circle));
}

HWY_NOINLINE void test_exactly(RayBundle& rays, Vec3 eye, std::span<const Encounter> encounters) {
  const float* x = rays.x.data();
  const float* y = rays.y.data();
  const float* z = rays.z.data();
  const std::int32_t* ids = rays.id.data();
  float* per_metre = rays.per_metre.data();
  for (const auto& [part, i, circle] : encounters) {
    const Vectors span{load(x + i), load(y + i), load(z + i)};
    const Mask blocked =
        part->upright ? blocks<true>(part->solid, eye, span) : blocks<false>(part->solid, eye, span);
    store(hn::IfThenZeroElse(hn::AndNot(look_for(circle, ids + i), blocked), load(per_metre + i)),
          per_metre + i);
  }
}

/// For each sector its first ray, and then the number of rays.
HWY_INLINE std::array<int, sector_count + 1> sector_starts(const RayBundle& rays) {
  std::array<int, sector_count + 1> starts{};
  for (int ray = 0; ray < rays.count; ++ray) starts[rays.sector[ray] + 1] = ray + 1;
  for (int sector = 0, start = 0; sector <= sector_count; ++sector)
    starts[sector] = start = std::max(start, starts[sector]);
  return starts;
}

/// Encounters are queued for the exact test. Deciding one by one would be a branch that the processor cannot
/// predict, and that costs as much as the test.
void occlude(RayBundle& rays, Vec3 eye, std::span<const Occluder> occluders) {
  constexpr int queue_length = 24;
  std::array<Encounter, queue_length + Silhouette::most_solids> queue{};
  std::size_t queued = 0;
  const std::array starts = sector_starts(rays);
  const float* xs = rays.x.data();
  const float* ys = rays.y.data();
  const float* zs = rays.z.data();
  const float* per_metres = rays.per_metre.data();
  const std::int32_t* ids = rays.id.data();
  store(all(0.F), &rays.per_metre[rays.count]);
  for (const Occluder& occluder : occluders) {
    const Silhouette& shape = *occluder.silhouette;
    const Reals centre_x = all(occluder.offset.x);
    const Reals centre_z = all(occluder.offset.y);
    const Reals widest = all(shape.widest);
    const int after = starts[occluder.last_sector + 1];
    for (int i = starts[occluder.first_sector] & -lanes; i < after; i += lanes) {
      const Reals per_metre = load(per_metres + i);
      const Reals x = load(xs + i) * per_metre;
      const Reals z = load(zs + i) * per_metre;
      const Reals miss = hn::Abs(x * centre_z - z * centre_x);
      // The shares of the ray between which it is abreast of the circle, and its heights there.
      const Reals abreast = x * centre_x + z * centre_z;
      const Reals first = (abreast - widest) * per_metre;
      const Reals last = (abreast + widest) * per_metre;
      const Reals rise = load(ys + i);
      const Reals low = all(eye.y) + hn::Min(rise * first, rise * last);
      const Reals high = all(eye.y) + hn::Max(rise * first, rise * last);
      const Mask reaches =
          hn::AndNot(look_for(occluder.circle, ids + i), hn::And(first <= all(1.F), last > all(0.F)));
      for (int part = 0; part < Silhouette::most_solids; ++part) {
        const Mask level = hn::And(high >= all(shape.lows[part]), low <= all(shape.highs[part]));
        queue[queued] = {shape.solids + (part < shape.solid_count ? part : 0), i, occluder.circle};
        queued +=
            hn::AllFalse(reals, hn::And(hn::And(reaches, miss <= all(shape.radii[part])), level)) ? 0 : 1;
      }
      if (queued >= queue_length) test_exactly(rays, eye, {queue.data(), std::exchange(queued, 0)});
    }
  }
  test_exactly(rays, eye, {queue.data(), queued});
}

int retire(RayBundle& rays, float reach, std::int32_t* arrived) {
  int kept = 0;
  int retired = 0;
  for (int i = 0; i < rays.count; i += lanes) {
    const Reals per_metre = load(&rays.per_metre[i]);
    const Mask open = hn::And(below(counting_from(i), rays.count), per_metre > all(0.F));
    const Mask goes_on = hn::And(open, per_metre <= all(1 / reach));
    const Mask arrives = hn::AndNot(goes_on, open);
    store(load(&rays.id[i]), arrives, arrived + retired);
    retired += count_of(arrives);
    store(per_metre, goes_on, &rays.per_metre[kept]);
    store(load(&rays.x[i]), goes_on, &rays.x[kept]);
    store(load(&rays.y[i]), goes_on, &rays.y[kept]);
    store(load(&rays.z[i]), goes_on, &rays.z[kept]);
    store(load(&rays.id[i]), goes_on, &rays.id[kept]);
    store(load(&rays.sector[i]), goes_on, &rays.sector[kept]);
    kept += count_of(goes_on);
  }
  rays.count = kept;
  return retired;
}

RayKernels kernels() {
  constexpr bool scalar = (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) != 0;
  return {touch, gather,    locate, occlude, retire, keep_in_line,
          slice, shortlist, enter,  skim,    land,   scalar ? "scalar" : hwy::TargetName(HWY_TARGET)};
}

}  // namespace
}  // namespace holmgang::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holmgang {

HWY_EXPORT(kernels);

RayKernels scalar_kernels() { return (HWY_CHOOSE_FALLBACK(kernels))(); }
RayKernels vector_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace holmgang
#endif
