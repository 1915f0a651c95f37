// The kernels for level rays from one eye. Its guard lets it in once for each instruction set.
#if defined(HOLMGANG_RAYS_FAN_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef HOLMGANG_RAYS_FAN_KERNELS
#undef HOLMGANG_RAYS_FAN_KERNELS
#else
#define HOLMGANG_RAYS_FAN_KERNELS
#endif

#include <cstring>

#include "world/prefetch.hpp"
#include "world/rays/lanes.hpp"
#include "world/rays/solid_from_eye.hpp"

HWY_BEFORE_NAMESPACE();
namespace holmgang::HWY_NAMESPACE {

inline void keep_in_line(Nearby& nearby, std::span<const Vec2> directions) {
  int count = 0;
  for (int i = 0; i < nearby.count; i += lanes) {
    const Reals x = load(&nearby.x[i]);
    const Reals z = load(&nearby.z[i]);
    const Reals radius = load(&nearby.radius[i]);
    Reals miss = all(HUGE_VALF);
    for (const Vec2& direction : directions)
      miss = hn::Min(miss, hn::Abs(all(direction.x) * z - all(direction.y) * x));
    const Mask kept = hn::And(below(counting_from(i), nearby.count), miss <= radius);
    store(load(&nearby.entry[i]), kept, &nearby.entry[count]);
    store(x, kept, &nearby.x[count]);
    store(z, kept, &nearby.z[count]);
    store(radius, kept, &nearby.radius[count]);
    count += count_of(kept);
  }
  nearby.count = count;
}

inline void slice(const Profile* profiles, float height, Nearby& nearby, float* cores) {
  // The exact test may go either way for a ray that lies in the plane of an end.
  constexpr float hair = 1e-6F;
  constexpr hn::CappedTag<float, 4> parts;
  const auto each = [&](float value) HWY_ATTR { return hn::Set(parts, value); };
  const std::int32_t* entries = nearby.entry.data();
  float* radii = nearby.radius.data();
  const int circles = nearby.count;
  for (int circle = 0; circle < circles; ++circle) {
    const Profile& profile = profiles[entries[circle]];
    auto outer = each(profile.other_shape == Profile::upright ? 0 : radii[circle] * radii[circle]);
    auto inner = each(0);
    for (int part = 0; part < Silhouette::most_solids; part += static_cast<int>(hn::Lanes(parts))) {
      // A fourth lane holds the start of the next member.
      const auto of = [&](const Profile::Column& column) HWY_ATTR {
        return hn::IfThenElseZero(hn::FirstN(parts, Silhouette::most_solids),
                                  hn::LoadU(parts, &column[part]));
      };
      const auto s = each(height) - of(profile.base);
      const auto squared = (of(profile.a) * s + of(profile.b)) * s + of(profile.c);
      const auto depth = hn::Min(s, of(profile.length) - s);
      outer = hn::Max(hn::IfThenElseZero(depth > each(-hair), squared), outer);
      inner = hn::Max(inner, hn::IfThenElseZero(depth > each(hair), squared));
    }
    radii[circle] = hn::GetLane(hn::MaxOfLanes(parts, outer));
    cores[circle] = hn::GetLane(hn::MaxOfLanes(parts, inner));
  }
  for (int i = 0; i < circles; i += lanes) {
    store(hn::Sqrt(load(radii + i)) + all(culling_margin), radii + i);
    store(hn::Sqrt(load(cores + i)) - all(culling_margin), cores + i);
  }
}

inline int shortlist(const Nearby& nearby, const float* cores, std::span<const Vec2> directions, float range,
                     Candidate* candidates) {
  constexpr hn::CappedTag<float, rays_in_a_group> group;
  const auto each = [&](float value) HWY_ATTR { return hn::Set(group, value); };
  std::array<float, rays_in_a_group> xs{};
  std::array<float, rays_in_a_group> zs{};
  const int rays = static_cast<int>(directions.size());
  for (int ray = 0; ray < rays; ++ray) {
    xs[ray] = directions[ray].x;
    zs[ray] = directions[ray].y;
  }
  const float* centres_x = nearby.x.data();
  const float* centres_z = nearby.z.data();
  const float* radii = nearby.radius.data();
  const int circles = nearby.count;
  int count = 0;
  for (int ray = 0; ray < rays; ray += static_cast<int>(hn::Lanes(group))) {
    const auto x = hn::LoadU(group, &xs[ray]);
    const auto z = hn::LoadU(group, &zs[ray]);
    const auto miss = [&](int circle) HWY_ATTR {
      return hn::Abs(x * each(centres_z[circle]) - z * each(centres_x[circle]));
    };
    const auto abreast = [&](int circle)
                             HWY_ATTR { return x * each(centres_x[circle]) + z * each(centres_z[circle]); };
    // A ray that passes through a core has stopped by the time that it is abreast of it.
    auto reach = hn::IfThenElse(hn::FirstN(group, rays - ray), each(range), each(-HUGE_VALF));
    for (int circle = 0; circle < circles; ++circle) {
      const auto stops = hn::And(miss(circle) < each(cores[circle]), abreast(circle) > each(0));
      reach = hn::Min(reach, hn::IfThenElse(stops, abreast(circle), each(range)));
    }
    reach = reach + each(culling_margin);
    for (int circle = 0; circle < circles; ++circle) {
      const auto radius = each(radii[circle]);
      const auto within = hn::And(abreast(circle) - radius <= reach, abreast(circle) >= hn::Neg(radius));
      std::array<std::uint8_t, 8> bits{};  // Highway may touch eight bytes.
      hn::StoreMaskBits(group, hn::And(miss(circle) <= radius, within), bits.data());
      const unsigned met = bits[0] + (bits[1] << 8U);
      candidates[count] = {circle, met << ray};
      count += met != 0 ? 1 : 0;
    }
  }
  return count;
}

/// Solid::entry, with the operations of SolidFromEye.
struct Bisection {
  Reals a, b, c, eye_along, along;
  Vectors eye_across, across;
  Reals outside, inside, middle;
  Mask enters;

  HWY_INLINE Mask is_inside(Reals share) const {
    const Vectors offset{eye_across.x + across.x * share, eye_across.y + across.y * share,
                         eye_across.z + across.z * share};
    const Reals s = eye_along + along * share;
    return dot(offset, offset) <= (a * s + b) * s + c;
  }

  HWY_INLINE void halve() {
    // Both next middles are ready before the test is.
    const Reals nearer = (outside + middle) * all(0.5F);
    const Reals further = (middle + inside) * all(0.5F);
    const Mask within = is_inside(middle);
    inside = hn::IfThenElse(within, middle, inside);
    outside = hn::IfThenElse(within, outside, middle);
    middle = hn::IfThenElse(within, nearer, further);
  }

  HWY_INLINE Reals share() const { return hn::IfThenElse(enters, inside, all(HUGE_VALF)); }
};

HWY_INLINE Bisection start_bisection(Vec3 eye, const Entrances& some, int i) {
  const Vectors axis{load(&some.axis_x[i]), load(&some.axis_y[i]), load(&some.axis_z[i])};
  const Vectors from_base{all(eye.x) - load(&some.base_x[i]), all(eye.y) - load(&some.base_y[i]),
                          all(eye.z) - load(&some.base_z[i])};
  const Vectors span{load(&some.span_x[i]), all(0.F), load(&some.span_z[i])};
  const auto less_axis = [&](const Vectors& v, Reals along) HWY_ATTR {
    return Vectors{v.x - axis.x * along, v.y - axis.y * along, v.z - axis.z * along};
  };
  const Reals eye_along = dot(from_base, axis);
  const Reals along = dot(span, axis);
  const Reals tiny = all(SolidFromEye::tiny);
  const Reals inverse = all(1.F) / hn::IfThenElse(hn::Abs(along) < tiny, tiny, along);
  const Reals at_base = hn::Neg(eye_along) * inverse;
  const Reals at_end = (load(&some.length[i]) - eye_along) * inverse;
  const Reals first = hn::Max(hn::Min(at_base, at_end), all(0.F));
  const Reals last = hn::Min(hn::Max(at_base, at_end), all(1.F));
  Bisection ray{.a = load(&some.a[i]),
                .b = load(&some.b[i]),
                .c = load(&some.c[i]),
                .eye_along = eye_along,
                .along = along,
                .eye_across = less_axis(from_base, eye_along),
                .across = less_axis(span, along),
                .outside = first,
                .inside = last,
                .middle = last,
                .enters = first <= last};

  const Reals curvature = dot(ray.across, ray.across) - ray.a * along * along;
  const Reals approach = (ray.a * eye_along + ray.b * all(0.5F)) * along - dot(ray.eye_across, ray.across);
  const Reals deepest = hn::IfThenElse(curvature > tiny, clamp(approach / curvature, first, last), first);
  const Reals within = hn::IfThenElse(ray.is_inside(deepest), deepest, last);
  ray.inside = hn::IfThenElse(ray.is_inside(first), first, within);
  ray.middle = (first + ray.inside) * all(0.5F);
  ray.enters = hn::And(ray.enters, ray.is_inside(within));
  return ray;
}

/// Two at a time, since each step of one must wait for its last.
inline void enter(Vec3 eye, std::span<Entrances> entrances) {
  for (std::size_t index = 0; index < entrances.size(); index += 2) {
    Entrances& some = entrances[index];
    Entrances& more = entrances[std::min(index + 1, entrances.size() - 1)];
    for (int i = 0; i < most_lanes; i += lanes) {
      Bisection one = start_bisection(eye, some, i);
      Bisection other = start_bisection(eye, more, i);
      for (int step = 0; step < SolidFromEye::bisections; ++step) {
        one.halve();
        other.halve();
      }
      store(one.share(), &some.share[i]);
      store(other.share(), &more.share[i]);
    }
  }
}

/// The whole cells below points, within a side of the map.
HWY_INLINE Integers cells_at(Reals cells, int side) {
  return hn::ConvertTo(integers, clamp(cells, all(0.F), all(static_cast<float>(side - 1))));
}

/// A ray that has come near the ground mostly meets it within a few cells.
HWY_INLINE void prefetch_landings(const Terrain& terrain, Reals x, Reals z) {
  constexpr int rows = 5;
  const int row_length = terrain.columns + 1;
  std::array<std::int32_t, lanes> corners{};
  const Integers row = cells_at(z - all(1.5F), std::max(terrain.rows + 2 - rows, 1));
  store(row * all(row_length) + cells_at(x, terrain.columns), corners.data());
  const float* heights = terrain.heights.data();
  for (int down = 0, most = std::min(rows, terrain.rows + 1); down < most; ++down, heights += row_length) {
    for (const int corner : corners) prefetch(heights + corner);
  }
}

inline void skim(const GroundSlabs& slabs, const Terrain& terrain, LevelRays& rays) {
  // Copying whole slabs is several times as fast as gathering their members, if they are not read back at
  // once.
  constexpr int most_stretches = 12;
  std::array<std::int32_t, most_stretches * lanes> patches;
  std::array<float, most_stretches * lanes * 4> copies;
  static_assert(sizeof(GroundSlabs::Slab) == 4 * sizeof(float));
  const GroundSlabs::Slab* const all_slabs = slabs.all().data();
  const Vec2 from = on_ground(rays.from) / terrain.cell_size;
  for (int i = 0; i < rays.count; i += lanes) {
    const Mask in_use = below(counting_from(i), rays.count);
    const Reals span_x = hn::IfThenElseZero(in_use, load(&rays.x[i]) / all(terrain.cell_size));
    const Reals span_z = hn::IfThenElseZero(in_use, load(&rays.z[i]) / all(terrain.cell_size));
    const Reals cells = hn::Max(hn::Max(hn::Abs(span_x), hn::Abs(span_z)), all(1.F));
    const int stretches =
        static_cast<int>(hn::GetLane(hn::MaxOfLanes(reals, cells)) / GroundSlabs::longest) + 1;
    // Half a stretch, as a share of the ray and in cells.
    const Reals half = all(0.5F / static_cast<float>(stretches));
    const Reals half_x = span_x * half;
    const Reals half_z = span_z * half;
    Reals first = all(HUGE_VALF);
    Reals last = all(0.F);
    for (int done = 0; done < stretches; done += most_stretches) {
      const int count = std::min(most_stretches, stretches - done);
      const auto halves_to = [&](int stretch)
                                 HWY_ATTR { return all(static_cast<float>(2 * (done + stretch) + 1)); };
      for (int stretch = 0; stretch < count; ++stretch) {
        const Integers column = cells_at(all(from.x) + half_x * halves_to(stretch), terrain.columns);
        const Integers row = cells_at(all(from.y) + half_z * halves_to(stretch), terrain.rows);
        store(hn::ShiftRight<GroundSlabs::patch_bits>(row) * all(slabs.columns()) +
                  hn::ShiftRight<GroundSlabs::patch_bits>(column),
              &patches[stretch * lanes]);
      }
      for (int item = 0; item < count * lanes; ++item)
        std::memcpy(&copies[4 * item], all_slabs + patches[item], sizeof(GroundSlabs::Slab));
      for (int stretch = 0; stretch < count; ++stretch) {
        Reals slope_x = all(0.F), slope_z = slope_x, top = slope_x, thickness = slope_x;
        hn::LoadInterleaved4(reals, &copies[4 * stretch * lanes], slope_x, slope_z, top, thickness);
        const Reals halves = halves_to(stretch);
        const Reals above =
            all(rays.from.y) - top -
            (slope_x * (all(from.x) + half_x * halves) + slope_z * (all(from.y) + half_z * halves));
        const Reals rise = slope_x * half_x + slope_z * half_z;
        // In half stretches from the middle: the part that is under the upper plane.
        const Reals meeting = above / rise;
        const Reals entering = hn::IfThenElse(above + rise > all(0.F), meeting, all(-1.F));
        const Reals leaving = hn::IfThenElse(above - rise > all(0.F), meeting, all(1.F));
        const Mask low = above < hn::Abs(rise);
        first = hn::IfThenElse(low, hn::Min(first, (halves + entering) * half), first);
        last = hn::IfThenElse(low, (halves + leaving) * half, last);
      }
    }
    store(first, &rays.first[i]);
    store(last, &rays.last[i]);
    const Reals landing = hn::IfThenElseZero(first <= all(1.F), first + all(1.5F) / cells);
    prefetch_landings(terrain, all(from.x) + span_x * landing, all(from.y) + span_z * landing);
  }
}

/// Crossings are counted in doubles, so fewer rays may fit a vector.
constexpr hn::CappedTag<double, most_lanes> doubles;
constexpr hn::Rebind<float, decltype(doubles)> few_reals;
constexpr hn::Rebind<std::int32_t, decltype(doubles)> few_integers;
constexpr int few_lanes = static_cast<int>(hn::MaxLanes(doubles));
using Doubles = hn::Vec<decltype(doubles)>;
using FewReals = hn::Vec<decltype(few_reals)>;

HWY_INLINE FewReals few(float value) { return hn::Set(few_reals, value); }

/// Terrain::height_at for several vectors of points. As in `skim`, each stage serves them all.
class Soundings {
 public:
  static constexpr int most = 6;

  HWY_INLINE void place(int index, const Terrain& terrain, FewReals point_x, FewReals point_z) {
    const auto whole = [](int value) HWY_ATTR { return hn::Set(few_integers, value); };
    const auto in_cells = [&](FewReals metres, int side) HWY_ATTR {
      return hn::Min(hn::Max(metres / few(terrain.cell_size), few(0)), few(static_cast<float>(side)));
    };
    const FewReals x = in_cells(point_x, terrain.columns);
    const FewReals z = in_cells(point_z, terrain.rows);
    const auto column = hn::Min(hn::ConvertTo(few_integers, x), whole(terrain.columns - 1));
    const auto row = hn::Min(hn::ConvertTo(few_integers, z), whole(terrain.rows - 1));
    hn::StoreU(x - hn::ConvertTo(few_reals, column), few_reals, &us_[index * few_lanes]);
    hn::StoreU(z - hn::ConvertTo(few_reals, row), few_reals, &vs_[index * few_lanes]);
    hn::StoreU(row * whole(terrain.columns + 1) + column, few_integers, &vertices_[index * few_lanes]);
  }

  HWY_INLINE void fetch(const Terrain& terrain) {
    const float* heights = terrain.heights.data();
    const float* next_row = heights + terrain.columns + 1;
    for (int point = 0; point < most * few_lanes; ++point) {
      std::memcpy(&corners_[4 * point], heights + vertices_[point], 2 * sizeof(float));
      std::memcpy(&corners_[4 * point + 2], next_row + vertices_[point], 2 * sizeof(float));
    }
  }

  HWY_INLINE FewReals height(int index) const {
    const FewReals u = hn::LoadU(few_reals, &us_[index * few_lanes]);
    const FewReals v = hn::LoadU(few_reals, &vs_[index * few_lanes]);
    FewReals first = u, along_x = u, along_z = u, last = u;
    hn::LoadInterleaved4(few_reals, &corners_[4 * index * few_lanes], first, along_x, along_z, last);
    const FewReals side = hn::IfThenElse(u > v, along_x, along_z);
    return first + (side - first) * hn::Max(u, v) + (last - side) * hn::Min(u, v);
  }

 private:
  std::array<float, most * few_lanes> us_, vs_;
  std::array<std::int32_t, most * few_lanes> vertices_;
  std::array<float, 4 * most * few_lanes> corners_;
};

/// The shares at which rays cross one family of grid lines, as GroundRays::entry counts them.
struct Crossings {
  Doubles next, step;

  /// Moves on by one line where the next is at most `share`. Returns the shares that it passed, or 0.
  HWY_INLINE Doubles pass(Doubles share) {
    const auto passes = next <= share;
    const Doubles passed = hn::IfThenElseZero(passes, next);
    next = hn::IfThenElse(passes, next + step, next);
    return passed;
  }
};

HWY_INLINE Crossings crossings_from(double position, FewReals metres, double cell_size) {
  position /= cell_size;
  const Doubles travel = hn::PromoteTo(doubles, metres) / hn::Set(doubles, cell_size);
  const Doubles to_line =
      hn::IfThenElse(travel > hn::Zero(doubles), hn::Set(doubles, std::floor(position) + 1 - position),
                     hn::Set(doubles, std::ceil(position) - 1 - position));
  return {hn::IfThenElse(travel == hn::Zero(doubles), hn::Set(doubles, HUGE_VAL), to_line / travel),
          hn::Set(doubles, 1) / hn::Abs(travel)};
}

inline void land(const Terrain& terrain, LevelRays& rays) {
  // Enough for a ray that meets the ground, but not for one that grazes it.
  constexpr int most_rounds = 7;
  // Where a ray starts on the ground, rounding decides.
  constexpr float hair = 0.005F;
  const Vec3 from = rays.from;
  for (int i = 0; i < rays.count; i += few_lanes) {
    auto open = hn::FirstN(few_reals, rays.count - i);
    const FewReals x = hn::LoadU(few_reals, &rays.x[i]);
    const FewReals z = hn::LoadU(few_reals, &rays.z[i]);
    const FewReals last = hn::LoadU(few_reals, &rays.last[i]);
    Crossings of_x = crossings_from(from.x, x, terrain.cell_size);
    Crossings of_z = crossings_from(from.z, z, terrain.cell_size);
    Crossings of_diagonals = crossings_from(from.x - from.z, x - z, terrain.cell_size);
    const auto nearest = [&]() HWY_ATTR { return hn::Min(hn::Min(of_x.next, of_z.next), of_diagonals.next); };
    const auto pass = [&](Doubles share) HWY_ATTR {
      return hn::Max(hn::Max(of_x.pass(share), of_z.pass(share)), of_diagonals.pass(share));
    };

    const Doubles clear =
        hn::PromoteTo(doubles, hn::IfThenElseZero(open, hn::LoadU(few_reals, &rays.first[i])));
    Doubles passed = hn::Zero(doubles);
    while (!hn::AllFalse(doubles, nearest() <= clear)) passed = hn::Max(passed, pass(clear));

    FewReals share = hn::DemoteTo(few_reals, passed);
    FewReals height = few(0);
    FewReals found = few(LevelRays::unsettled);
    for (int round = 0; round < most_rounds && !hn::AllFalse(few_reals, open); ++round) {
      Soundings ground;
      std::array<float, Soundings::most * few_lanes> shares;
      for (int step = 0; step < Soundings::most; ++step) {
        const bool starts = round == 0 && step == 0;
        const Doubles line = starts ? passed : nearest();
        pass(line);
        // Rays that are done stand still, or they would stray from the cache.
        const FewReals next =
            hn::IfThenElseZero(open, hn::DemoteTo(few_reals, hn::Min(line, hn::Set(doubles, 1))));
        hn::StoreU(next, few_reals, &shares[step * few_lanes]);
        ground.place(step, terrain, few(from.x) + x * next, few(from.z) + z * next);
      }
      ground.fetch(terrain);
      for (int step = 0; step < Soundings::most; ++step) {
        const FewReals next = hn::LoadU(few_reals, &shares[step * few_lanes]);
        const FewReals next_height = few(from.y) - ground.height(step);
        if (round == 0 && step == 0) open = hn::And(open, next_height > few(hair));
        const auto lands = hn::And(open, next_height < few(0));
        const auto ends = hn::And(open, hn::Or(next >= few(1), next > last));
        found = hn::IfThenElse(ends, few(HUGE_VALF), found);
        found = hn::IfThenElse(lands, share + (next - share) * height / (height - next_height), found);
        open = hn::AndNot(hn::Or(lands, ends), open);
        share = next;
        height = next_height;
      }
    }
    hn::StoreU(found, few_reals, &rays.share[i]);
  }
}

}  // namespace holmgang::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
