FROM eclipse-temurin:17-jdk AS build
WORKDIR /src
COPY . .
RUN ./mvnw --batch-mode --no-transfer-progress -Pdist -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:17-jre
RUN useradd --uid 10001 --user-group --create-home --home-dir /var/lib/berth berth
COPY --from=build /src/target/dist/berth /opt/berth
RUN ln -s /opt/berth/bin/berth /usr/local/bin/berth

# A container is reached from outside itself, so Berth starts only once BERTH_TOKEN is set too.
ENV BERTH_HTTP_HOST=*
ENV BERTH_DATA_DIR=/var/lib/berth
VOLUME /var/lib/berth
EXPOSE 9080
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# The exec form, so that SIGTERM reaches the script, which passes it on.
ENTRYPOINT ["/opt/berth/bin/berth-server"]
