//! Packs pixels into a PNG with as large a palette as the size limit allows.

use std::error::Error;

use crate::bake::SIDE;
use crate::color::Color;

/// Every level embeds the textures that it uses.
const MAX_BYTES: usize = 40_000;

pub fn encode(pixels: &[Color]) -> Result<Vec<u8>, Box<dyn Error>> {
    for colors in [64, 56, 48, 40, 32, 24] {
        let file = write(pixels, &palette(pixels, colors))?;
        if file.len() < MAX_BYTES {
            return Ok(file);
        }
    }
    Err(format!("a texture is too noisy to fit in {MAX_BYTES} bytes").into())
}

/// K-means on a sample of the pixels, started from evenly spaced ranks of brightness.
fn palette(pixels: &[Color], colors: usize) -> Vec<Color> {
    let mut sample: Vec<_> = pixels.iter().copied().step_by(7).collect();
    sample.sort_by(|a, b| a.luma().total_cmp(&b.luma()));
    let mut palette: Vec<_> = (0..colors).map(|rank| sample[rank * (sample.len() - 1) / (colors - 1)]).collect();
    for _ in 0..24 {
        // Each entry counts as its own member, so that none is left with nothing to average.
        let mut groups: Vec<_> = palette.iter().map(|&color| (color, 1.0)).collect();
        for &pixel in &sample {
            let (sum, count) = &mut groups[nearest(&palette, pixel)];
            (*sum, *count) = (*sum + pixel, *count + 1.0);
        }
        palette = groups.into_iter().map(|(sum, count)| sum * (1.0 / count)).collect();
    }
    palette
}

fn nearest(palette: &[Color], pixel: Color) -> usize {
    let distances = palette.iter().map(|color| color.distance_squared(pixel)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

fn write(pixels: &[Color], palette: &[Color]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|color| color.0).map(|value| value.round() as u8).collect::<Vec<_>>());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.iter().map(|&pixel| nearest(palette, pixel) as u8).collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(file)
}
