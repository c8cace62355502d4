# docker build -t elevant .
# docker run --rm -v elevant:/data -p 127.0.0.1:8000:8000 elevant demo --host 0.0.0.0
FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --create-home elevant \
    && install -d -o elevant /data

USER elevant
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["elevant"]
CMD ["serve", "--host", "0.0.0.0"]
