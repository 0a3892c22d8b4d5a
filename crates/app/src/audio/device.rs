use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::Audio;

/// Plays `audio` for as long as the stream is kept. With no sound card there is none, and the
/// arcade plays on in silence.
pub fn open_device(audio: &Audio) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let config = StreamConfig { buffer_size: BufferSize::Default, ..supported.config() };
    let stream = match supported.sample_format() {
        SampleFormat::I16 => build::<i16>(&device, config, audio),
        SampleFormat::I32 => build::<i32>(&device, config, audio),
        _ => build::<f32>(&device, config, audio),
    }?;
    stream.play().ok()?;
    Some(stream)
}

fn build<S: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    audio: &Audio,
) -> Option<Stream> {
    let channels = usize::from(config.channels);
    let sample_rate = config.sample_rate;
    let mixer = audio.mixer.clone();
    let mut stereo = Vec::new();
    let fill = move |out: &mut [S], _: &_| {
        stereo.resize(out.len() / channels, [0.0; 2]);
        mixer.lock().render(&mut stereo);
        for (frame, &[left, right]) in out.chunks_mut(channels).zip(&stereo) {
            let heard = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = S::from_sample(heard.get(channel).copied().unwrap_or(0.0));
            }
        }
    };
    audio.mixer.lock().set_sample_rate(sample_rate);
    // An underrun mends itself, and nothing can be done about a speaker that was unplugged.
    device.build_output_stream(config, fill, |_| {}, None).ok()
}
