//! What OpenStreetMap's tags say of a feature, as far as a plan can use it.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Railway {
    #[default]
    None,
    Track,
    /// Lifted, closed, or not yet open.
    DeadTrack,
    Stop(Rank),
    Platform,
    Crossing,
}

/// How well a feature stands for its station, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Station,
    Halt,
    /// Where trains stop on one of its tracks.
    Position,
}

/// In the order of [`Land::NAMES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Land {
    Fields,
    Meadow,
    Forest,
    Town,
    Industry,
    Water,
}

impl Land {
    /// As a plan's `scenery` has them.
    pub const NAMES: [&str; 6] = ["fields", "meadow", "forest", "town", "industry", "water"];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Building {
    House,
    Flats,
    Works,
    Shed,
    Station,
    /// Of which the map says no more.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Waterway {
    Ditch,
    Stream,
    River,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    pub name: Option<Box<str>>,
    pub english_name: Option<Box<str>>,
    railway: Railway,
    /// What `public_transport` says, which is as true of buses.
    transport: Railway,
    is_for_trains: bool,
    is_for_trams: bool,
    /// A siding, a yard, a spur or a crossover.
    pub is_service: bool,
    pub is_crossover: bool,
    /// Both ways, forward and backward.
    kmh: [Option<f32>; 3],
    /// 1 if trains run as it is drawn, -1 if against that, and otherwise 0.
    pub direction: i8,
    /// Of the line, whether or not each is drawn.
    pub tracks: u8,
    pub is_bridge: bool,
    pub is_tunnel: bool,
    pub is_cutting: bool,
    pub is_embankment: bool,
    pub layer: i8,
    /// One that a car can take.
    pub is_road: bool,
    pub is_path: bool,
    pub waterway: Option<Waterway>,
    /// The sea lies on its right.
    pub is_coast: bool,
    pub land: Option<Land>,
    pub building: Option<Building>,
    pub height_m: Option<f32>,
    pub storeys: Option<f32>,
    pub is_roof_flat: Option<bool>,
    /// A built-in wall of plans.
    pub wall: Option<&'static str>,
}

impl Tags {
    /// Only a feature with one of these keys can be part of the railway.
    pub const RAILWAY_KEYS: [&str; 2] = ["railway", "public_transport"];

    pub fn add(&mut self, key: &str, value: &str) {
        let is_so = !matches!(value, "no" | "false" | "0");
        match (key, value) {
            ("name", _) => self.name = Some(value.into()),
            ("name:en" | "int_name", _) => self.english_name = Some(value.into()),
            ("railway", _) => self.railway = railway(value),
            ("public_transport", "station") => self.transport = Railway::Stop(Rank::Station),
            ("public_transport", "stop_position") => self.transport = Railway::Stop(Rank::Position),
            ("public_transport", "platform") => self.transport = Railway::Platform,
            ("train" | "light_rail", _) => self.is_for_trains |= is_so,
            ("tram" | "subway", _) => self.is_for_trams |= is_so,
            ("station", "subway" | "funicular" | "monorail" | "miniature") => {
                self.is_for_trams = true
            }
            ("service", _) => (self.is_service, self.is_crossover) = (is_so, value == "crossover"),
            ("maxspeed", _) => self.kmh[0] = kmh(value),
            ("maxspeed:forward", _) => self.kmh[1] = kmh(value),
            ("maxspeed:backward", _) => self.kmh[2] = kmh(value),
            ("oneway" | "railway:preferred_direction", "yes" | "forward") => self.direction = 1,
            ("oneway" | "railway:preferred_direction", "-1" | "backward") => self.direction = -1,
            ("tracks" | "passenger_lines", _) => self.tracks = value.parse().unwrap_or(self.tracks),
            ("bridge", _) => self.is_bridge = is_so,
            ("tunnel", _) => self.is_tunnel = is_so && value != "building_passage",
            ("cutting", _) => self.is_cutting = is_so,
            ("embankment", _) => self.is_embankment = is_so,
            ("layer", _) => self.layer = value.parse().unwrap_or(0),
            ("highway", "footway" | "path" | "cycleway" | "steps" | "bridleway" | "pedestrian") => {
                self.is_path = true
            }
            ("highway", "platform" | "corridor" | "elevator") => {}
            ("highway", "proposed" | "planned" | "construction") => {}
            ("highway", "abandoned" | "disused" | "razed" | "no") => {}
            ("highway", _) => self.is_road = true,
            ("waterway", "river" | "canal") => self.waterway = Some(Waterway::River),
            ("waterway", "stream") => self.waterway = Some(Waterway::Stream),
            ("waterway", "ditch" | "drain") => self.waterway = Some(Waterway::Ditch),
            ("natural", "coastline") => self.is_coast = true,
            ("landuse" | "natural" | "leisure" | "waterway", _) => {
                self.land = land(value).or(self.land)
            }
            ("building", _) => self.building = building(value).filter(|_| is_so),
            ("height", _) => self.height_m = number(value),
            ("building:levels", _) => self.storeys = number(value),
            ("roof:shape", _) => self.is_roof_flat = Some(value == "flat"),
            ("building:material", "brick") => self.wall = Some("brick"),
            ("building:material", "wood" | "timber_framing") => self.wall = Some("timber"),
            ("building:material", "concrete") => self.wall = Some("concrete"),
            _ => {}
        }
    }

    /// What it is to trains.
    fn role(&self) -> Railway {
        match self.railway {
            Railway::Stop(_) | Railway::Platform if self.is_for_trams && !self.is_for_trains => {
                Railway::None
            }
            Railway::None if self.is_for_trains => self.transport,
            railway => railway,
        }
    }

    pub fn is_track(&self) -> bool {
        matches!(self.railway, Railway::Track | Railway::DeadTrack)
    }

    pub fn is_live_track(&self) -> bool {
        self.railway == Railway::Track
    }

    pub fn is_platform(&self) -> bool {
        self.role() == Railway::Platform
    }

    pub fn is_crossing(&self) -> bool {
        self.railway == Railway::Crossing
    }

    pub fn stop(&self) -> Option<Rank> {
        if let Railway::Stop(rank) = self.role() { Some(rank) } else { None }
    }

    pub fn is_railway(&self) -> bool {
        self.role() != Railway::None
    }

    /// Whether it can be seen from a train.
    pub fn is_scenery(&self) -> bool {
        let is_line = self.is_road || self.is_path || self.waterway.is_some() || self.is_coast;
        is_line || self.land.is_some() || self.building.is_some()
    }

    pub fn limit_kmh(&self, is_forward: bool) -> Option<f64> {
        self.kmh[if is_forward { 1 } else { 2 }].or(self.kmh[0]).map(f64::from)
    }
}

fn railway(value: &str) -> Railway {
    match value {
        "rail" | "light_rail" | "narrow_gauge" | "preserved" => Railway::Track,
        "disused" | "abandoned" | "razed" | "construction" => Railway::DeadTrack,
        "station" => Railway::Stop(Rank::Station),
        "halt" => Railway::Stop(Rank::Halt),
        "stop" => Railway::Stop(Rank::Position),
        "platform" => Railway::Platform,
        "level_crossing" => Railway::Crossing,
        _ => Railway::None,
    }
}

fn land(value: &str) -> Option<Land> {
    Some(match value {
        "farmland" | "farmyard" | "allotments" | "greenhouse_horticulture" => Land::Fields,
        "meadow" | "grass" | "grassland" | "scrub" | "heath" | "wetland" | "orchard"
        | "vineyard" | "park" | "golf_course" => Land::Meadow,
        "forest" | "wood" => Land::Forest,
        "residential" | "commercial" | "retail" => Land::Town,
        "industrial" | "quarry" | "port" | "depot" => Land::Industry,
        "water" | "bay" | "reservoir" | "basin" | "riverbank" => Land::Water,
        _ => return None,
    })
}

fn building(value: &str) -> Option<Building> {
    Some(match value {
        // These have no walls.
        "roof" | "carport" | "ruins" | "construction" | "bridge" => return None,
        "house" | "detached" | "semidetached_house" | "terrace" | "farm" | "bungalow" => {
            Building::House
        }
        "apartments" | "dormitory" | "office" | "hotel" => Building::Flats,
        "industrial" | "warehouse" | "factory" | "hangar" | "retail" | "commercial" => {
            Building::Works
        }
        "shed" | "garage" | "garages" | "hut" | "barn" | "farm_auxiliary" | "service" => {
            Building::Shed
        }
        "train_station" => Building::Station,
        _ => Building::Other,
    })
}

/// The number that a value such as `12,5 m` or `80;100` begins with.
fn number(value: &str) -> Option<f32> {
    let digits =
        value.trim_start().split(|it: char| !it.is_ascii_digit() && it != '.' && it != ',');
    digits.take(1).collect::<String>().replace(',', ".").parse().ok().filter(|&it: &f32| it > 0.0)
}

fn kmh(value: &str) -> Option<f32> {
    Some(number(value)? * if value.ends_with("mph") { 1.609 } else { 1.0 })
}
